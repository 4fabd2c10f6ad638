#nullable enable
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;
using UnityEditor;
using UnityEditor.Build.Reporting;
using UnityEditor.Compilation;
using UnityEngine.SceneManagement;

namespace UnityMCP.Features.PlayerBuilds
{
    using UnityMCP.Core;
    using UnityMCP.Features.Compile;
    using UnityMCP.Objects;

    static class BuildTools
    {
        [McpTool(
            "build_player",
            "Compiles and builds a player. Returns its size and largest assets, or errors by file and line. "
                + "Scenes must be saved first. Overwrites only an earlier build. Not for VRChat or Basis content.",
            OpenWorld = true
        )]
        [BuiltIn("play", IsUndoStep = false, ReportsCompile = true)]
        static async Task<Fields> BuildPlayer(
            ToolCall call,
            [Description("Folder or file; default Builds/<target>")] string? path = null,
            [Description("A BuildTarget to switch to")] string? target = null,
            bool development = false,
            [Description("Default: the enabled, else the open")] string[]? scenes = null
        )
        {
            Progress progress = call.Checkpoint.Open<Progress>();
            if (progress.HasBegun)
                throw new ToolFailed("A reload cut the build off, so its files may be incomplete. Build again.");
            call.HoldEditor();
            try
            {
                progress.FirstTarget ??= EditorUserBuildSettings.activeBuildTarget.ToString();
                BuildTarget wanted = PlayerTargets.Find(string.IsNullOrEmpty(target) ? progress.FirstTarget : target!);
                bool switches = wanted.ToString() != progress.FirstTarget;
                if (!progress.HasAskedToSwitch)
                {
                    // Before a compile or a switch, either of which can take minutes.
                    CheckedPlace(path, wanted);
                    await CompileFirst(call, progress, mayFail: switches);
                    progress.Scenes = ChooseScenes(scenes);
                }
                if (switches)
                    await Switch(call, progress, wanted);
                await call.NextTick("building the player");
                if (call.IsCancelled)
                    throw new ToolFailed("Cancelled before the build began.");
                // Again, since the user may have worked meanwhile.
                return Build(call, progress, CheckedPlace(path, wanted), wanted, development);
            }
            catch (McpRefusal refusal)
            {
                throw progress.HasAskedToSwitch ? new ToolFailed(refusal.Message) : call.Refusal(refusal.Message);
            }
        }

        static PlayerPlace CheckedPlace(string? path, BuildTarget target)
        {
            if (EditorApplication.isPlayingOrWillChangePlaymode || EditorApplication.isPlaying)
                throw new McpRefusal("A player cannot be built in Play mode. Stop it with set_play_mode.");
            if (BuildPipeline.isBuildingPlayer)
                throw new McpRefusal("Unity is building a player already. Call again when that has ended.");
            if (UnseenChanges.UnsavedScenes() is { Count: > 0 } unsaved)
                throw new McpRefusal(
                    "These have unsaved changes, and a build would stop at a dialog about them: "
                        + $"{string.Join(", ", unsaved)}. Ask the user whether to save them, with edit_scene's "
                        + "save_scene."
                );
            var place = new PlayerPlace(path, target);
            place.RefuseUnlessFree();
            return place;
        }

        /// <param name="mayFail">Scripts that do not compile for this target may well do so for the next.</param>
        static async Task CompileFirst(ToolCall call, Progress progress, bool mayFail)
        {
            try
            {
                await ProjectCompile.Run(call, progress.Compile);
            }
            catch (ToolFailed) when (mayFail && !call.IsCancelled && EditorUtility.scriptCompilationFailed)
            {
                CompileDiagnostics.Withdraw(call);
            }
        }

        static List<string> ChooseScenes(string[]? named)
        {
            if (named is { Length: > 0 })
                return named.Select(AssetPaths.FindScene).Distinct().ToList();
            List<string> enabled = EditorBuildSettings
                .scenes.Where(scene => scene.enabled && !string.IsNullOrEmpty(scene.path))
                .Select(scene => scene.path)
                .ToList();
            if (enabled.Find(path => !AssetPaths.Exists(path)) is { } missing)
                throw new McpRefusal(
                    $"The build settings list {missing}, which does not exist. Remove it there, or give `scenes`."
                );
            if (enabled.Count > 0)
                return enabled;
            // The player starts in the first.
            List<string> open = OpenScenes
                .Managed()
                .Where(scene => scene.isLoaded && !string.IsNullOrEmpty(scene.path))
                .OrderBy(scene => scene != SceneManager.GetActiveScene())
                .Select(scene => scene.path)
                .ToList();
            return open.Count > 0
                ? open
                : throw new McpRefusal("No scene is enabled in the build settings, or open and saved. Give `scenes`.");
        }

        /// <summary>
        /// BuildPlayer would switch by itself, but the project's build scripts would then run as compiled for the old
        /// target.
        /// </summary>
        static async Task Switch(ToolCall call, Progress progress, BuildTarget target)
        {
            if (!progress.HasAskedToSwitch)
            {
                await call.NextTick($"switching to {target}, which imports assets again");
                if (call.IsCancelled)
                    throw new ToolFailed("Cancelled before the switch began.");
                progress.HasAskedToSwitch = true;
                call.Checkpoint.Save();
                BuildTargetGroup group = BuildPipeline.GetBuildTargetGroup(target);
                // Unity compiles at its next update, and need not say so until then.
                if (EditorUserBuildSettings.SwitchActiveBuildTarget(group, target) && !EditorApplication.isCompiling)
                    CompilationPipeline.RequestScriptCompilation();
            }
            if (EditorUserBuildSettings.activeBuildTarget != target)
                throw new ToolFailed($"Unity did not switch to {target}, so nothing was built. See get_logs.");
            call.Extras["switchedFrom"] = progress.FirstTarget;
            await ProjectCompile.Run(call, progress.CompileForTarget);
        }

        static Fields Build(ToolCall call, Progress progress, PlayerPlace place, BuildTarget target, bool development)
        {
            progress.HasBegun = true;
            call.Checkpoint.Save();
            BuildOptions options =
                (development ? BuildOptions.Development : BuildOptions.None)
                | (place.Appends ? BuildOptions.AcceptExternalModificationsToPlayer : BuildOptions.None);
            using var outcome = new PlayerReport();
            // Unlike the one that takes BuildPlayerOptions, this overload keeps the user's subtarget, such as Server.
            BuildReport? report = BuildPipeline.BuildPlayer(progress.Scenes.ToArray(), place.Location, target, options);
            place.RememberWhatIsLeft();
            var result = new Fields
            {
                ["path"] = place.Shown,
                ["target"] = target.ToString(),
                ["scenes"] = progress.Scenes,
            };
            return outcome.Complete(call, report, result);
        }

        sealed class Progress
        {
            public string? FirstTarget;
            public ProjectCompile.Progress Compile = new ProjectCompile.Progress();
            public List<string> Scenes = new List<string>();
            public bool HasAskedToSwitch;
            public ProjectCompile.Progress CompileForTarget = new ProjectCompile.Progress();
            public bool HasBegun;
        }
    }
}
