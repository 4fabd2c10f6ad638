#nullable enable
using UnityEditor;

namespace Simulator;

/// <summary>The life of one domain, from loading the scripts to handing its state to the next.</summary>
sealed class ScriptingDomain : MarshalByRefObject
{
    public static HostLink Host = null!;
    public static SharedMemory Shared = null!;
    public static Assembly[] ProjectAssemblies = [];
    public static long TicksAtLoad;

    public byte[] Run(HostLink host, string dataFolder, string release, int tickMs, byte[]? state)
    {
        Host = host;
        Shared = new SharedMemory(host.SharedAddress);
        TicksAtLoad = Shared.Ticks;
        MainThread.Claim();
        Launch.Describe(dataFolder, release);
        SynchronizationContext.SetSynchronizationContext(UnitySynchronizationContext.Main);
        try
        {
            Load(state, tickMs);
            Initialize();
            Loop.RunUntilReload();
            AssemblyReloadEvents.RaiseBefore();
            Scripts.SendToAll(Store.All(typeof(ScriptableObject)), "OnDisable");
            Scripts.SendToAll(Store.All(typeof(MonoBehaviour)), "OnDisable");
            Reload.StopAborts();
        }
        // Reflection, which even `new T()` uses, wraps an abort that lands in it.
        catch (Exception fault) when (fault.GetBaseException() is ThreadAbortException)
        {
            Reload.ResetAbort();
        }
        SynchronizationContext.SetSynchronizationContext(null);
        Kept<Loop.State>.Value.Reloads++;
        return Handover.Pack();
    }

    static void Load(byte[]? state, int tickMs)
    {
        ProjectAssemblies = Directory
            .GetFiles("Library/ScriptAssemblies", "*.dll")
            .OrderBy(path => path, StringComparer.Ordinal)
            .Select(Assembly.LoadFrom)
            .ToArray();
        Handover.Unpack(state);
        TypeIndex.Build([typeof(Object).Assembly, typeof(TypeCache).Assembly, .. ProjectAssemblies]);
        ConsoleRows.Open();
        SessionState.Open();
        if (state is null)
        {
            Loop.TickMs = tickMs;
            ScriptBuilds.Report(Host.LastBuild);
            OpenProject.Start();
        }
        else
        {
            Handover.ReviveObjects();
            Windows.Reopen();
            foreach (var text in Host.TakeGapLogs())
                ConsoleRows.Add(new ConsoleRow { Message = text, Mode = ConsoleRow.Log });
        }
    }

    /// <summary>The order is assumed. Self-check: LoadChecks.Order</summary>
    static void Initialize()
    {
        // What the scripts below create gets its OnEnable as it is made.
        var survivors = Reload.Count == 0 ? [] : Store.All(typeof(ScriptableObject));
        foreach (var type in TypeCache.GetTypesWithAttribute<InitializeOnLoadAttribute>())
            Guarded.Run(() => System.Runtime.CompilerServices.RuntimeHelpers.RunClassConstructor(type.TypeHandle));
        foreach (var method in TypeCache.GetMethodsWithAttribute<InitializeOnLoadMethodAttribute>())
            Guarded.Invoke(method, null);
        Scripts.SendToAll(survivors, "OnEnable");
        foreach (var method in TypeCache.GetMethodsWithAttribute<UnityEditor.Callbacks.DidReloadScripts>())
            Guarded.Invoke(method, null);
        AssemblyReloadEvents.RaiseAfter();
    }
}
