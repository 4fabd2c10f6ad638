#nullable enable
namespace Simulator;

/// <summary>Domain reloads at a moment of the test's choosing.</summary>
public static class Reload
{
    static readonly object abortGate = new();
    static bool leaving,
        abruptWhenDue;
    static int ticksLeft;
    internal static bool Requested;
    internal static int Locks;

    /// <summary>The reloads since the Editor started.</summary>
    public static int Count => Kept<Loop.State>.Value.Reloads;

    /// <summary>
    /// A reload waits for the lock (Editor/Mono/EditorApplication.bindings.cs). It also waits for a running build,
    /// since this Editor cannot hand one over; `Abruptly` waits for neither.
    /// </summary>
    internal static bool IsDue => Requested && Locks == 0 && (!ScriptBuilds.Busy || ScriptBuilds.WaitsForPlayMode);

    /// <summary>Reloads at the end of a tick: 0 is the current one, 1 the next.</summary>
    public static void AfterTicks(int ticks, bool abruptly = false)
    {
        MainThread.Check();
        ticksLeft = ticks + 1;
        abruptWhenDue = abruptly;
    }

    /// <summary>
    /// Aborts whatever the main thread is running and reloads without `beforeAssemblyReload`. Any thread may call it.
    /// </summary>
    public static void Abruptly()
    {
        lock (abortGate)
        {
            if (leaving)
                return;
            leaving = true;
            MainThread.Thread.Abort();
        }
    }

    /// <summary>Returns at once, and reloads abruptly later unless this domain has ended by then.</summary>
    public static void AbruptlyAfter(int ms) =>
        new Thread(() =>
        {
            Thread.Sleep(ms);
            Abruptly();
        })
        {
            IsBackground = true,
        }.Start();

    /// <summary>The time with no domain, for the next reload alone.</summary>
    public static void SetNextGap(int ms) => ScriptingDomain.Host.SetNextGapMs(ms);

    /// <summary>Writes to the Console during the next reload, while no domain listens.</summary>
    public static void LogInNextGap(string text) => ScriptingDomain.Host.LogInNextGap(text);

    internal static void Tick()
    {
        if (ticksLeft == 0 || --ticksLeft > 0)
            return;
        if (abruptWhenDue)
            Abruptly();
        Requested = true;
    }

    /// <summary>Mono can lose an abort, depending on where it lands. The domain must end all the same.</summary>
    internal static void RepeatLostAbort()
    {
        lock (abortGate)
        {
            if (!leaving)
                return;
            ResetAbort();
            Thread.CurrentThread.Abort();
        }
    }

    internal static void ResetAbort()
    {
        if (Thread.CurrentThread.ThreadState.HasFlag(System.Threading.ThreadState.AbortRequested))
            Thread.ResetAbort();
    }

    /// <summary>An abort must not land in the handover. One that is already on its way is awaited here.</summary>
    internal static void StopAborts()
    {
        lock (abortGate)
        {
            RepeatLostAbort();
            leaving = true;
        }
    }
}
