#nullable enable
using System;
using System.Linq;
using System.Threading.Tasks;
using UnityEditor;
using UnityEditor.PackageManager;
using UnityEditor.PackageManager.Requests;
using UnityEngine;
using static UnityMCP.SelfCheck;

namespace UnityMCP
{
    static class CompileAndPlayChecks
    {
        [SelfCheck("Compile: a reload lock, a faulty assembly definition and the Editor's own builds can be recognised")]
        static void CompileState()
        {
            Require(ProjectCompile.HasSetupErrors() != null, "CompilationSetupErrorsTracker has changed, so compile may miss an error in an assembly definition.");
            string own = SnippetReferences.PathOf(typeof(Builds).Assembly);
            Require(Builds.IsForEditor(own), $"The plugin was loaded from {own}, so compile may return before the reload.");
            EditorApplication.LockReloadAssemblies();
            bool isSeen = ProjectCompile.AreReloadsLocked();
            EditorApplication.UnlockReloadAssemblies();
            Require(isSeen, "EditorApplication.CanReloadAssemblies has changed, so compile cannot say that reloads are locked.");
        }

        [SelfCheck("Packages: the Package Manager lists the packages that are registered")]
        static async Task Packages(SelfCheck check)
        {
            ListRequest listing = Client.List(offlineMode: true, includeIndirectDependencies: true);
            await check.Until(() => listing.IsCompleted, "The Package Manager does not answer.");
            if (listing.Status == StatusCode.Failure || listing.Result.Any(package => package.errors.Length > 0)) throw Skip("The project's packages have errors.");
            Require(PackageResolve.IsRegistered(listing.Result), "The two lists differ, so write_files waits needlessly after a change to the manifest.");
        }

        [SelfCheck("Play test: a Console row gives its context object and its source line")]
        static async Task Context(SelfCheck check)
        {
            GameObject context = EditorUtility.CreateGameObjectWithHideFlags("UnityMCP self-test", HideFlags.HideAndDontSave);
            try
            {
                string message = $"UnityMCP self-test {Guid.NewGuid():N}";
                Debug.Log(message, context);
                Fields? row = null;
                await check.Until(() => (row = Describe(message)) != null, "The Console has no such row.");
                Require(row!["context"] is Fields found && ObjectIds.Of(context).Equals(found["id"]), "The row does not lead to its object.");
                if (Application.GetStackTraceLogType(LogType.Log) == StackTraceLogType.None) throw Skip("Stack traces are switched off.");
                Require($"{row["file"]}{row["stackTrace"]}".Contains(nameof(CompileAndPlayChecks) + ".cs"), "The row's stack trace names no file.");
            }
            finally
            {
                UnityEngine.Object.DestroyImmediate(context);
            }
        }

        static Fields? Describe(string message)
        {
            using ConsoleRows rows = ConsoleRows.Open() ?? throw new ToolFailed("UnityEditor.LogEntries has changed, so play_test cannot list errors.");
            for (int i = rows.Count - 1; i >= Math.Max(0, rows.Count - 200); i--)
                if (rows.Read(i) is var row && row.Message == message) return NewErrors.Describe(rows, (i, row));
            return null;
        }
    }
}
