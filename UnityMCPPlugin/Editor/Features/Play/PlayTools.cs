#nullable enable
using System;
using System.Threading.Tasks;
using UnityEditor;
using UnityEngine;

namespace UnityMCP.Features.Play
{
    using UnityMCP.Core;
    using UnityMCP.Features.Code;
    using UnityMCP.Features.Compile;
    using UnityMCP.Features.Screenshots;

    // Spelled as callers write them.
    enum WantedPlayState
    {
        [AlsoCalled("play", "start", "resume")]
        playing,

        [AlsoCalled("pause")]
        paused,

        [AlsoCalled("stop")]
        stopped,
    }

    static class PlayTools
    {
        const int MaxSteps = 10_000;

        [McpTool(
            "set_play_mode",
            "Starts, pauses, steps or stops Play mode, and returns once it is so. Starting compiles first. Use "
                + "it to inspect a running "
                + "game with other tools; for a check, play_test is one call. Stopping discards changes made to "
                + "scenes in Play mode.",
            OpenWorld = true
        )]
        [BuiltIn("play", IsUndoStep = false)]
        static async Task<Fields> SetPlayMode(
            ToolCall call,
            WantedPlayState? state = null,
            [Description("Frames to run, and then pause")] int stepFrames = 0
        )
        {
            state ??=
                stepFrames != 0
                    ? WantedPlayState.paused
                    : throw new McpRefusal("Give `state` (playing, paused or stopped), or `stepFrames`.");
            if (stepFrames is < 0 or > MaxSteps || (stepFrames > 0 && state != WantedPlayState.paused))
                throw new McpRefusal($"stepFrames goes with state `paused` or with none, and is at most {MaxSteps}.");
            Progress progress = call.Checkpoint.Open<Progress>();
            if (state == WantedPlayState.stopped)
            {
                await PlayMode.Stop(call, progress.Play);
                return new Fields { ["state"] = state };
            }
            await Start(call, progress, state == WantedPlayState.paused, stepFrames);
            // A game that is left running is there to be queried and patched.
            Host.Plugin.Server?.Control("expectWork");
            return new Fields { ["state"] = state, ["frame"] = Time.frameCount };
        }

        [McpTool(
            "play_test",
            "Compiles, enters Play mode, sends timed input, runs until a condition holds or time is up, then stops. "
                + "Returns watched values, frame times, logs, and errors with their source lines. Fails on an "
                + "exception, or if `until` never holds. Use it to check behaviour or reproduce a bug. It puts every "
                + "setting back; a game already running is left running.",
            OpenWorld = true
        )]
        [BuiltIn("play", IsUndoStep = false)]
        static Task<Fields> Test(
            ToolCall call,
            [Description("C# condition, checked each frame")] ValueSnippet? until = null,
            [Description("Time limit; default 5")] [AlsoCalled("duration")] double? seconds = null,
            InputStep[]? input = null,
            [Description("C# expressions, read at the end")] ValueSnippet[]? watch = null,
            [Description("Seconds; also read watch this often")] double? sampleEvery = null,
            [Description("Gives the variables each time a line is about to run")] TracePoint[]? trace = null,
            [Description("C#, run once the game has started")] Snippet? setup = null,
            [Description("Play this one instead")] [AlsoCalled("path")] string? scene = null,
            float? timeScale = null,
            bool screenshot = false,
            [Description("Rank the slowest markers and allocations")] bool profile = false
        ) =>
            new PlayTest(
                call,
                new PlayRequest
                {
                    Until = until,
                    Seconds = seconds,
                    Input = input ?? Array.Empty<InputStep>(),
                    Watch = watch ?? Array.Empty<ValueSnippet>(),
                    SampleEvery = sampleEvery,
                    Trace = trace ?? Array.Empty<TracePoint>(),
                    Setup = setup,
                    Scene = string.IsNullOrEmpty(scene) ? null : scene,
                    TimeScale = timeScale,
                    Screenshot = screenshot,
                    Profile = profile,
                }
            ).Run();

        /// <summary>If it fails or is cancelled, a game that it started is stopped again.</summary>
        static async Task Start(ToolCall call, Progress progress, bool paused, int stepFrames)
        {
            bool startsGame = progress.StartsGame ??= !EditorApplication.isPlayingOrWillChangePlaymode;
            bool wasPaused = progress.WasPaused ??= EditorApplication.isPaused;
            if (startsGame)
                await ProjectCompile.Run(call, progress.Compile);
            try
            {
                if (progress.Failure == null)
                {
                    await PlayMode.Enter(call, progress.Play, paused);
                    if (!PlayMode.IsPlaying || call.IsCancelled)
                        throw new ToolFailed(
                            call.IsCancelled ? "Cancelled." : "Play mode began, and something stopped it; see get_logs."
                        );
                    BackgroundPlay.Borrow();
                    PlayMode.SetPaused(paused);
                    await PlayMode.Step(call, progress.Play, stepFrames);
                    return;
                }
            }
            catch (ToolFailed fault)
            {
                progress.Failure = fault.Message;
            }
            if (startsGame)
                await PlayMode.Stop(call, progress.Play);
            PlayMode.SetPaused(wasPaused);
            throw new ToolFailed(progress.Failure);
        }

        sealed class Progress
        {
            public bool? StartsGame;
            public bool? WasPaused;
            public ProjectCompile.Progress Compile = new ProjectCompile.Progress();
            public PlayMode.Progress Play = new PlayMode.Progress();

            /// <summary>Kept while a game that could not be used is stopped again.</summary>
            public string? Failure;
        }
    }
}
