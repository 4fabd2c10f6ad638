#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Text;
using System.Threading.Tasks;

/// <summary>Checks the project's scripts on another thread, so that snippets are compiled in the meantime.</summary>
static class CheckRequest
{
    const int WaitMs = 20;
    const string KeyFileUnread = "CS7027";

    static readonly ConditionalWeakTable<ProjectAssembly, AssemblyCheck> checks = new();
    static Task<string[]> latest = Task.FromResult(new[] { "the compiler was restarted" });

    /// <summary>
    /// A survey starts a check, and an empty one asks after it. The answer is nothing while it runs. Then it is why
    /// the model cannot know, or an empty part and the compiler's messages.
    /// </summary>
    public static byte[][] Answer(string survey)
    {
        if (survey != "")
            latest = latest.ContinueWith(_ => Run(survey), TaskScheduler.Default);
        return latest.Wait(WaitMs) ? latest.Result.Select(Encoding.UTF8.GetBytes).ToArray() : Array.Empty<byte[]>();
    }

    /// <summary>Takes the loaded assemblies from Unity's build, so that a check binds only what edits reach.</summary>
    public static void StartFromBuild(ProjectModel model)
    {
        var started = new Dictionary<ProjectAssembly, bool>();
        foreach (ProjectAssembly assembly in model.Assemblies.Where(assembly => assembly.IsLoaded))
            Start(assembly);

        bool Start(ProjectAssembly assembly)
        {
            if (started.TryGetValue(assembly, out bool known))
                return known;
            bool isAsBuilt = assembly.Dependencies.All(Start) && assembly.IsAsBuilt;
            if (isAsBuilt && assembly.IsLoaded)
                CheckOf(assembly).StartFromBuild(changes => TellDependents(model, assembly, changes));
            return started[assembly] = isAsBuilt;
        }
    }

    static string[] Run(string survey)
    {
        try
        {
            return ProjectModel.Use(survey, Messages).Prepend("").ToArray();
        }
        catch (Exception error)
        {
            return new[] { error is CannotKnow ? error.Message : $"it failed inside ({error.GetBaseException()})" };
        }
    }

    static List<string> Messages(ProjectModel model)
    {
        var messages = new List<string>();
        var builds = new Dictionary<ProjectAssembly, bool>();
        foreach (ProjectAssembly assembly in model.Assemblies)
            Builds(assembly);
        return messages;

        // Unity does not compile an assembly whose dependency has failed.
        bool Builds(ProjectAssembly assembly) =>
            builds.TryGetValue(assembly, out bool known)
                ? known
                : builds[assembly] = assembly.Dependencies.All(Builds) && IsClean(assembly);

        bool IsClean(ProjectAssembly assembly)
        {
            if (assembly.Stamps.Count == 0)
                throw new CannotKnow($"{assembly.Name} has no scripts left");
            if (!assembly.IsLoaded && assembly.IsAsBuilt)
                return true;
            string[] errors = CheckOf(assembly).Run(changes => TellDependents(model, assembly, changes));
            if (!model.IsTrusted && errors.Any(error => error.Contains($"error {KeyFileUnread}:")))
                throw new CannotKnow("a key file is read only once you have opened that project in Unity");
            messages.AddRange(errors.Concat(CheckOf(assembly).Upgrades));
            return !errors.Any();
        }
    }

    static void TellDependents(ProjectModel model, ProjectAssembly assembly, DeclarationChanges changes)
    {
        foreach (ProjectAssembly other in model.Assemblies.Where(other => other.Dependencies.Contains(assembly)))
            CheckOf(other).Hear(assembly, changes);
    }

    static AssemblyCheck CheckOf(ProjectAssembly assembly) => checks.GetValue(assembly, _ => new(assembly));
}
