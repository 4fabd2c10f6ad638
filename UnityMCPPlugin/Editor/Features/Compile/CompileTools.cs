#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace UnityMCP.Features.Compile
{
    using UnityMCP.Core;
    using UnityMCP.Host;
    using UnityMCP.Objects;

    static class CompileTools
    {
        [McpTool(
            "compile",
            "Imports changed files, compiles, and waits until the new code is loaded, or fails with the file "
                + "and line of each script, shader or import error. "
                + "Use it after editing files by other means than write_files. It may reload scripts.",
            Idempotent = true,
            OpenWorld = true
        )]
        [BuiltIn("code", IsUndoStep = false, ReportsCompile = true)]
        static Task<Fields> Compile(ToolCall call) =>
            BringIntoEffect(call, call.Checkpoint.Open<ImportProgress>(), written: null);

        // It changes nothing, yet is not marked so: it must be refused in read-only mode, and wait its turn, as the
        // write would.
        [McpTool(
            "check_write",
            "The first half of write_files: whether these paths may be changed now.",
            Destructive = false,
            Idempotent = true
        )]
        [BuiltIn(IsUndoStep = false, ReportsCompile = true)]
        static List<string[]> CheckWrite(string[] paths, string[]? scenesToReload = null)
        {
            List<string> open = OpenScenes.Managed().ConvertAll(scene => scene.path);
            foreach (string path in scenesToReload ?? Array.Empty<string>())
                if (open.Remove(path))
                    ChangedScenes.RequireReloadable(path);
            if (PrefabStageUtility.GetCurrentPrefabStage() is { } stage)
                open.Add(stage.assetPath);
            foreach (string path in paths)
                if (
                    open.Find(file => (file + "/").StartsWith(path + "/", StringComparison.OrdinalIgnoreCase)) is
                    { } file
                )
                    throw new McpRefusal(
                        $"{file} is open in the Editor, which would stop at a dialog if the file changed. "
                            + "Nothing was written. Edit it in the Editor, or close it first."
                    );
            return UnsavedUsers(paths);
        }

        /// <summary>Each of these scripts with each unsaved scene that uses it.</summary>
        static List<string[]> UnsavedUsers(string[] paths)
        {
            var users = new List<string[]>();
            string[] scripts = Array.FindAll(paths, path => path.EndsWith(".cs", StringComparison.Ordinal));
            if (scripts.Length == 0)
                return users;
            foreach (Scene scene in OpenScenes.Listed().FindAll(scene => scene.isDirty))
            {
                var types = new HashSet<Type>();
                foreach (GameObject root in scene.GetRootGameObjects())
                foreach (MonoBehaviour component in root.GetComponentsInChildren<MonoBehaviour>(true))
                    if (
                        component != null
                        && types.Add(component.GetType())
                        && AssetDatabase.GetAssetPath(MonoScript.FromMonoBehaviour(component)) is var path
                        && Array.IndexOf(scripts, path) >= 0
                    )
                        users.Add(new[] { path, OpenScenes.NameOf(scene) });
            }
            return users;
        }

        [McpTool(
            "import_written_files",
            "The second half of write_files: imports and compiles what was written.",
            Idempotent = true,
            OpenWorld = true
        )]
        [BuiltIn(IsUndoStep = false, ReportsCompile = true)]
        static async Task<Fields> ImportWritten(ToolCall call, object changed, bool resolvePackages)
        {
            ImportProgress progress = call.Checkpoint.Open<ImportProgress>();
            progress.Compile.FollowsReload = call.Checkpoint.IsResumed;
            var result = new Fields { ["changed"] = changed };
            try
            {
                // Resolving packages refreshes too.
                if (resolvePackages && !progress.Packages.HasAsked)
                    ChangedScenes.TakeIn(call, progress.Compile.ReloadedScenes);
                if (resolvePackages)
                    await PackageResolve.Run(call, progress.Packages);
                progress.Result["changed"] = changed;
                return await BringIntoEffect(call, progress, PathsIn(changed));
            }
            catch (ToolFailed failure)
            {
                call.Extras["result"] ??= result;
                throw new ToolFailed("The files were written. " + failure.Message);
            }
        }

        static HashSet<string> PathsIn(object changed) =>
            new HashSet<string>(
                (changed as List<object?> ?? new List<object?>())
                    .OfType<Fields>()
                    .SelectMany(file => new[] { file["path"], file["to"] })
                    .OfType<string>()
            );

        /// <param name="written">Null when it is not known what has changed.</param>
        static async Task<Fields> BringIntoEffect(ToolCall call, ImportProgress progress, HashSet<string>? written)
        {
            // Any other file needs an import, which would compile the scripts too.
            bool mayTakeShortcut = written?.All(path => path.EndsWith(".cs", StringComparison.Ordinal)) ?? true;
            if (mayTakeShortcut && !call.Checkpoint.IsResumed)
                foreach (CompileShortcut shortcut in Extensions.Of<CompileShortcut>())
                {
                    List<string>? assets = written == null ? new List<string>() : null;
                    if (await shortcut.Try(call, progress.Result, assets))
                        return assets == null ? progress.Result : ImportBeside(shortcut, assets, call, progress);
                }

            long batchesBefore = progress.BatchesBefore ??= RecentImports.Begin();
            try
            {
                progress.Result.With("scripts", await ProjectCompile.Run(call, progress.Compile));
            }
            catch (ToolFailed) when (call.Extras["diagnostics"] != null)
            {
                ImportDiagnostics.Report(call, written, batchesBefore);
                throw;
            }
            return Conclude(call, progress, ImportDiagnostics.Report(call, written, batchesBefore));
        }

        static Fields ImportBeside(
            CompileShortcut shortcut,
            List<string> assets,
            ToolCall call,
            ImportProgress progress
        )
        {
            long batchesBefore = progress.BatchesBefore ??= RecentImports.Begin();
            shortcut.ImportAssets(assets);
            return Conclude(call, progress, ImportDiagnostics.Report(call, written: null, batchesBefore));
        }

        static Fields Conclude(ToolCall call, ImportProgress progress, int errors)
        {
            if (errors == 0)
                return progress.Result;
            call.Extras["result"] = progress.Result;
            throw new ToolFailed(
                "The scripts are loaded, but a shader or another asset did not import. "
                    + CompileDiagnostics.Advice(errors)
            );
        }

        sealed class ImportProgress
        {
            public Fields Result = new Fields();
            public long? BatchesBefore;
            public PackageResolve.Progress Packages = new PackageResolve.Progress();
            public ProjectCompile.Progress Compile = new ProjectCompile.Progress();
        }
    }
}
