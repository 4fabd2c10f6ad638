#nullable enable
using System.Collections.Concurrent;

namespace Simulator;

/// <summary>
/// Lives in the root domain. The scripting domain calls it and is never called back, so an unload traps no host thread.
/// </summary>
sealed class HostLink(IProjectCompiler compiler) : MarshalByRefObject
{
    readonly Queue<string[]> orders = new();
    readonly List<string> gapLogs = [];
    readonly BlockingCollection<string> answers = new();
    int? nextGapMs;

    public SharedMemory Shared { get; } = SharedMemory.Allocate();
    public long SharedAddress => Shared.Address;
    public BuildReport LastBuild => compiler.Last;

    public void Order(string verb, string argument)
    {
        lock (orders)
        {
            orders.Enqueue([verb, argument]);
            Shared.OrdersWaiting = true;
        }
    }

    public string[] TakeOrder()
    {
        lock (orders)
        {
            Shared.OrdersWaiting = orders.Count > 1;
            return orders.Dequeue();
        }
    }

    public void Answer(string line) => answers.Add(line);

    public string AwaitAnswer() => answers.Take();

    public void LogInNextGap(string text)
    {
        lock (gapLogs)
            gapLogs.Add(text);
    }

    public string[] TakeGapLogs()
    {
        lock (gapLogs)
        {
            var taken = gapLogs.ToArray();
            gapLogs.Clear();
            return taken;
        }
    }

    public void SetNextGapMs(int ms) => nextGapMs = ms;

    public int TakeGapMs(int usual)
    {
        var ms = nextGapMs ?? usual;
        nextGapMs = null;
        return ms;
    }

    public bool ScriptsChanged(out string? setupError) => compiler.HasChanges(out setupError);

    public List<BuildMessage> CompileForPlayer() => compiler.CompileForPlayer();

    public void ResolvePackages() => compiler.ResolvePackages();

    public Dictionary<string, string?> PackageVersions() => compiler.PackageVersions();

    public void StartBuild() =>
        new Thread(() =>
        {
            compiler.Compile();
            Order("built", "");
        })
        {
            IsBackground = true,
        }.Start();

    /// <summary>
    /// Unity's Exit is native too. Mono's Environment.Exit would wait two seconds for this program's blocked threads.
    /// </summary>
    public void Exit(int code) => exit(code);

    /// <summary>Without this, remoting drops the object after five idle minutes.</summary>
    public override object? InitializeLifetimeService() => null;

    [System.Runtime.InteropServices.DllImport("libc")]
    static extern void exit(int status);
}
