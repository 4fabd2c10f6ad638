#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;
using UnityEditor;

namespace UnityMCP.Features.Patch
{
    using UnityMCP.Core;
    using UnityMCP.Features.Compile;
    using UnityMCP.Host;
    using UnityMCP.Objects;

    /// <summary>In Play mode, puts changed method bodies into the running game.</summary>
    sealed class HotReload : CompileShortcut
    {
        const double LimitSeconds = 120;

        static PatchedGame? game;

        public override Task<bool> Try(ToolCall call, Fields result, List<string>? changedAssets) =>
            Patch(call, new List<object?>(), result, changedAssets);

        // A refresh would compile the patched scripts too, and the game would lose its state.
        public override void ImportAssets(List<string> changedAssets)
        {
            if (ChangedScenes.TryTakeIn(new List<string>()) is { } obstacle)
                throw new ToolFailed($"The scripts are patched, but no asset was imported. {obstacle}");
            foreach (string path in changedAssets)
                AssetDatabase.ImportAsset(path);
            Queue("assetsImported");
        }

        /// <summary>Returns whether it did. If it had a reason not to, that is the result's `notPatched`.</summary>
        /// <param name="trace">Lines to report at, each in the form of the worker's TracePoint.</param>
        public static async Task<bool> Patch(
            ToolCall call,
            List<object?> trace,
            Fields result,
            List<string>? changedAssets = null
        )
        {
            if (!IsPlaying)
                return false;
            call.HoldEditor();
            try
            {
                RequireLoadedBuild();
                if (Detour.WhyUnavailable is { } reason)
                    throw new ToolFailed(reason);
                List<Fields> patches = await Compile(call, trace);
                RequireLoadedBuild();
                if (patches.Count == 0 && game == null)
                    return false;
                if (changedAssets != null)
                {
                    changedAssets.AddRange(await ChangedAssets(call));
                    RequireLoadedBuild();
                }
                (game ??= new PatchedGame()).Apply(patches.ConvertAll(patch => new LoadedPatch(patch)), result);
                EditedScripts.Patched();
                result["scripts"] = "patched";
                return true;
            }
            catch (Exception fault) when (ToolCall.IsFailure(fault) && !call.IsCancelled)
            {
                result["notPatched"] = fault.GetBaseException().Message;
                return false;
            }
        }

        static bool IsPlaying => EditorApplication.isPlaying && EditorApplication.isPlayingOrWillChangePlaymode;

        static void RequireLoadedBuild()
        {
            if (
                !IsPlaying
                || EditorApplication.isCompiling
                || Builds.AwaitReload
                || EditorUtility.scriptCompilationFailed
            )
                throw new ToolFailed("Unity has begun a compile of its own, or Play mode has ended.");
        }

        static async Task<List<Fields>> Compile(ToolCall call, List<object?> trace)
        {
            Queue("compile", new Fields { ["id"] = call.Id, ["trace"] = trace });
            Fields? answer = null;
            await new Wait(call, "compiling a patch") { Limit = (LimitSeconds, "Compiling it took too long.") }.Until(
                () =>
                    (answer = TakeAnswer(call.Id)) != null
            );
            return answer!["refused"] is string clause
                ? throw new ToolFailed($"The running game cannot take the change, because {clause}.")
                : ((List<object?>)answer["patches"]!).Cast<Fields>().ToList();
        }

        static async Task<IEnumerable<string>> ChangedAssets(ToolCall call)
        {
            var imported = new List<object?>(AssetDatabase.GetAllAssetPaths());
            Queue("changedAssets", new Fields { ["id"] = call.Id, ["imported"] = imported });
            Fields? answer = null;
            await new Wait(call, "looking for changed assets").Until(() => (answer = TakeAnswer(call.Id)) != null);
            if (answer!["refused"] is string clause)
                throw new ToolFailed($"The changed assets are not known, because {clause}.");
            if (answer["deleted"] is string path)
                throw new ToolFailed($"{path} was deleted or moved, which Unity notices only in a full refresh.");
            return ((List<object?>)answer["assets"]!).Cast<string>();
        }

        [SelfCheck("Hot reload: Unity's response files and symbols can be read, and match the scripts")]
        static async Task ModelOfTheBuild(SelfCheck check)
        {
            if (EditorUtility.scriptCompilationFailed || EditedScripts.Any != null)
                throw SelfCheck.Skip("Unity has not compiled the scripts as they are now.");
            string id = Guid.NewGuid().ToString();
            Queue("compile", new Fields { ["id"] = id, ["trace"] = new List<object?>() });
            Fields? answer = null;
            await check.Until(() => (answer = TakeAnswer(id)) != null, "The compiler did not answer.");
            SelfCheck.Require(
                answer!["patches"] is List<object?> { Count: 0 },
                $"Scripts will be checked and reloaded by Unity alone, because {answer["refused"]}."
            );
        }

        static Fields? TakeAnswer(string id) => (Fields?)Plugin.Server!.Control("takePatch", id);

        static void Queue(string job, object? argument = null) =>
            Plugin.Server?.Control("patch", new Fields { [job] = argument });

        [InitializeOnLoadMethod]
        static void Listen()
        {
            DomainLifetime.Subscribe(
                () => EditorApplication.playModeStateChanged += OnPlayMode,
                () => EditorApplication.playModeStateChanged -= OnPlayMode
            );
        }

        /// <summary>A reload within Play mode brings new scripts and no change of mode.</summary>
        [UnityEditor.Callbacks.DidReloadScripts]
        static void OnReloaded()
        {
            EditedScripts.PatchesDropped();
            if (EditorApplication.isPlaying)
                Queue("remember");
        }

        static void OnPlayMode(PlayModeStateChange change)
        {
            if (change == PlayModeStateChange.EnteredPlayMode)
                Queue("remember");
            if (change != PlayModeStateChange.EnteredEditMode)
                return;
            Queue("forget");
            if (game == null)
                return;
            game.Dispose();
            game = null;
            EditedScripts.PatchesDropped();
            // Otherwise the next compile says what is in the way, and replies warn that old code is running.
            if (ChangedScenes.TryTakeIn(new List<string>()) == null)
                AssetDatabase.Refresh();
        }
    }
}
