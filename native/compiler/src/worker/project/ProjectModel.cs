#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Runtime;
using System.Threading;

/// <summary>The model cannot tell what Unity's build would give. The message is a clause that says why.</summary>
sealed class CannotKnow : Exception
{
    public CannotKnow(string reason)
        : base(reason) { }
}

/// <summary>The project's scripts as they are on disk, in the assemblies of Unity's last build.</summary>
sealed class ProjectModel
{
    static readonly TimeSpan IdleLifetime = TimeSpan.FromMinutes(10);
    static readonly object turn = new();
    static readonly Timer idle = new(_ => Forget());
    static ProjectModel? resident;

    public readonly string Root;

    /// <summary>The full path of the dag's folder, which holds the response files and what Unity built.</summary>
    public readonly string Artifacts;
    public readonly ReferenceFiles References = new();
    Dictionary<string, ProjectAssembly> assemblies = new();

    /// <summary>The only folder whose source generators may run. Empty for any.</summary>
    readonly string generatorsFrom;

    ProjectModel(string root, string artifacts, string generatorsFrom) =>
        (Root, Artifacts, this.generatorsFrom) = (root, artifacts, generatorsFrom);

    public IEnumerable<ProjectAssembly> Assemblies => assemblies.Values;

    /// <summary>Brings the model up to date with a survey from project/mod.rs, and lends it to one user.</summary>
    /// <exception cref="CannotKnow" />
    public static T Use<T>(string survey, Func<ProjectModel, T> use)
    {
        string[][] lines = survey.Split('\n').Select(line => line.Split('\t')).ToArray();
        var (root, artifacts) = (Path.GetFullPath(lines[0][1]), Path.GetFullPath(lines[0][2]));
        lock (turn)
        {
            try
            {
                if (resident?.Artifacts != artifacts)
                    resident = new(root, artifacts, generatorsFrom: lines[0][0]);
                resident.Update(names: lines[1], folders: lines[2], scripts: lines.Skip(3));
                return use(resident);
            }
            catch (Exception error)
                when (error is IOException or UnauthorizedAccessException or BadImageFormatException)
            {
                // An update may have stopped halfway.
                resident = null;
                throw new CannotKnow($"a file could not be read ({error.Message})");
            }
            finally
            {
                idle.Change(IdleLifetime, Timeout.InfiniteTimeSpan);
            }
        }
    }

    public ProjectAssembly? Named(string name) => assemblies.GetValueOrDefault(name);

    /// <param name="path">Full, or from the project's root.</param>
    public ProjectAssembly? AssemblyOf(string path) =>
        Assemblies.FirstOrDefault(assembly => assembly.Stamps.ContainsKey(FullPath(path)));

    public string FullPath(string path) => Path.GetFullPath(path, Root);

    /// <summary>The user has opened the project, so it is not a mere download.</summary>
    public bool IsTrusted => generatorsFrom == "";

    public bool MayRun(string library) =>
        IsTrusted || FullPath(library).StartsWith(FullPath(generatorsFrom + "/"), StringComparison.Ordinal);

    public string RelativePath(string path) => Path.GetRelativePath(Root, FullPath(path)).Replace('\\', '/');

    void Update(string[] names, string[] folders, IEnumerable<string[]> scripts)
    {
        References.LookAgain();
        string[] surveyed = folders.Select(folder => FullPath(folder) + Path.DirectorySeparatorChar).ToArray();
        ILookup<string, string[]> byAssembly = scripts.ToLookup(script => script[0]);
        assemblies = names.ToDictionary(
            name => name,
            name => Named(name) is { IsCurrent: true } known ? known : new ProjectAssembly(this, name, surveyed)
        );
        foreach (ProjectAssembly assembly in Assemblies)
            assembly.Expect(byAssembly[assembly.Name].Select(script => (FullPath(script[2]), script[1])));
    }

    static void Forget()
    {
        lock (turn)
            resident = null;
        // The first collection lets finalizers free the references' native memory.
        GC.Collect();
        GC.WaitForPendingFinalizers();
        GCSettings.LargeObjectHeapCompactionMode = GCLargeObjectHeapCompactionMode.CompactOnce;
        GC.Collect(GC.MaxGeneration, GCCollectionMode.Forced, blocking: true, compacting: true);
    }
}
