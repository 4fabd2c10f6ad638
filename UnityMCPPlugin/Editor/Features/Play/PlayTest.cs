#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;
using UnityEditor;
using UnityEngine;

namespace UnityMCP.Features.Play
{
    using UnityMCP.Core;
    using UnityMCP.Features.Code;
    using UnityMCP.Features.Compile;
    using UnityMCP.Features.Screenshots;
    using UnityMCP.Host;
    using UnityMCP.Objects;

    /// <summary>One play test, within one domain.</summary>
    sealed class PlayTest
    {
        const double DefaultSeconds = 5,
            MaxSeconds = 600;

        /// <summary>The Editor logs an error for more.</summary>
        const float MaxTimeScale = 100;

        const int MaxNotes = 20;

        /// <summary>Both must pass with no frame. Time alone also passes behind a dialog.</summary>
        const int StallSeconds = 10,
            StallTicks = 100;

        readonly ToolCall call;
        readonly Progress progress;
        readonly PlayRequest request;
        readonly InputScript input;
        readonly WatchSamples? samples;
        readonly PlayTrace trace;
        readonly double seconds;
        readonly Fields report;
        FrameProfile? profile;
        volatile bool hasThrown;
        bool hasReadFailed;
        string? untilError;

        /// <exception cref="McpRefusal">The arguments cannot work.</exception>
        public PlayTest(ToolCall call, PlayRequest request)
        {
            (this.call, this.request) = (call, request);
            progress = call.Checkpoint.Open<Progress>();
            input = new InputScript(call, progress.Input, request.Input);
            seconds = request.Seconds ?? Math.Max(DefaultSeconds, input.EndsAt + 1);
            if (seconds is < 0 or > MaxSeconds)
                throw new McpRefusal($"`seconds`, and the times in `input`, must be from 0 to {MaxSeconds}.");
            if (input.LastPressAt > seconds)
                throw new McpRefusal(
                    FormattableString.Invariant($"`input` has a step at {input.LastPressAt} s. Raise `seconds`.")
                );
            if (request.TimeScale is < 0 or > MaxTimeScale)
                throw new McpRefusal($"`timeScale` must be from 0 to {MaxTimeScale}.");
            if (request.SampleEvery < 0 || request.SampleEvery > 0 && request.Watch.Length == 0)
                throw new McpRefusal("`sampleEvery` goes with `watch`, and is seconds, or 0 for every frame.");
            if (request.Profile && !call.Checkpoint.IsResumed && UnityInternals.IsProfilingThisEditor == false)
                throw new McpRefusal(
                    "Unity's Profiler is attached to a player. Ask the user to choose Play Mode in its window."
                );
            if (request.SampleEvery is { } every)
                samples = new WatchSamples(
                    request.Watch.Select(expression => expression.Text),
                    every,
                    progress.Samples
                );
            trace = new PlayTrace(call, request.Trace, PlainData);
            report = progress.Report ?? new Fields();
        }

        public async Task<Fields> Run()
        {
            call.HoldEditor();
            // A game that was running is someone's session: it is tested as it is, and left running.
            bool ownsGame = progress.OwnsGame ??= !EditorApplication.isPlayingOrWillChangePlaymode;
            if (ownsGame)
                await ProjectCompile.Run(call, progress.Compile);
            if (request.Scene != null)
                progress.Scene ??= ownsGame
                    ? Find(AssetPaths.FindScene, request.Scene)
                    : throw call.Refusal(
                        "A game is running, and `scene` would end it. Stop it with set_play_mode, or leave `scene` out."
                    );
            foreach (TracePoint point in request.Trace.Where(point => !AssetPaths.Exists(point.file)))
                point.file = Find(AssetPaths.FindScript, point.file);
            if (progress.Report == null)
            {
                try
                {
                    await Play();
                }
                catch (Exception fault) when (ToolCall.IsFailure(fault))
                {
                    progress.Failure = fault is ToolFailed or McpRefusal ? fault.Message : fault.ToString();
                }

                NewErrors.AddTo(report, call);
                progress.Failure ??= PlayVerdict.Failure(report, hasUntil: request.Until != null);
                progress.Report = report.With("wasPlaying", !ownsGame).With("notes", progress.Notes.ToList<object?>());
                progress.Samples = null;
                call.Checkpoint.Save();
            }
            else if (report.Remove("screenshot"))
                report["notes"] = progress.Notes.Append("A reload lost the screenshot.").ToList<object?>();

            PlayTestCleanup.Run();
            if (ownsGame)
            {
                await PlayMode.Stop(call, progress.Play);
                // OnDisable and OnDestroy have run since.
                NewErrors.AddTo(report, call);
            }
            if (progress.Failure is not { } failure)
                return report;
            call.Extras.With("result", report);
            throw new ToolFailed(failure);
        }

        /// <summary>After the compile, whose refresh finds a file that is new on the disk.</summary>
        string Find(Func<string, string> pathOf, string nameOrPath)
        {
            try
            {
                return pathOf(nameOrPath);
            }
            catch (McpRefusal refusal)
            {
                throw call.Refusal(refusal.Message);
            }
        }

        async Task Play()
        {
            PlayTestCleanup.Arm(call);
            if (!progress.HasMarkedConsole)
            {
                progress.HasMarkedConsole = true;
                call.Checkpoint.Save();
                NewErrors.Mark(call);
                if (progress.Scene != null)
                    AddNote(PlayTestCleanup.BorrowStartScene(progress.Scene));
            }
            // Paused, so that the game waits while `until` and `watch` are compiled again for the new domain.
            await PlayMode.Enter(call, progress.Play, paused: true);
            progress.WasReloaded |= progress.IsRunning;
            if (PlayMode.IsPlaying)
            {
                BackgroundPlay.Borrow();
                input.Prepare();
            }
            using IDisposable logs = DomainLifetime.Subscribe(
                () => Application.logMessageReceivedThreaded += OnLog,
                () => Application.logMessageReceivedThreaded -= OnLog
            );
            hasThrown |= NewErrors.IncludeException(call);
            // Saved only for a reload: the checkpoint is written in every tick, and samples would make that slow.
            progress.Samples = null;
            using IDisposable keepsSamples = DomainLifetime.AtEnd(() =>
            {
                progress.Samples = samples?.Saved;
                call.Checkpoint.Save();
            });

            var clock = new PlayClock(progress.Clock);
            using PlayTrace tracing = trace;
            try
            {
                if (PlayMode.IsPlaying)
                    foreach (string note in await trace.Begin())
                        AddNote(note);
                if (!progress.IsRunning)
                    await Begin();
                if (request.Profile && PlayMode.IsPlaying)
                {
                    PlayTestCleanup.BorrowProfiler();
                    profile = new FrameProfile();
                }
                report["ended"] = await RunFrames(clock);
            }
            catch (ToolFailed)
            {
                await Observe(clock);
                throw;
            }
            await Observe(clock);
        }

        async Task Begin()
        {
            progress.IsRunning = true;
            // Once the game has stopped, `setup` would change the user's own scene.
            if (!PlayMode.IsPlaying || call.IsCancelled)
            {
                PlayMode.SetPaused(false);
                return;
            }
            call.Checkpoint.Save();
            if (progress.Scene != null)
                AddNote(StartScene.NoteIfNotIn(progress.Scene));
            if (request.TimeScale is { } scale)
                PlayTestCleanup.BorrowTimeScale(scale);
            PlayMode.SetPaused(false);
            if (request.Setup != null && !hasThrown)
                await SetUp(request.Setup);
        }

        async Task SetUp(Snippet setup)
        {
            try
            {
                if (Awaiting.AsTask(setup.Run()) is not { } running)
                    return;
                var wait = new Wait(call, "running `setup`")
                {
                    Limit = (MaxSeconds, $"`setup` has not ended in {MaxSeconds} s."),
                };
                await wait.Until(() => running.IsCompleted);
                Awaiting.ThrowIfFailed(running);
            }
            catch (Exception fault) when (fault is not ToolFailed && ToolCall.IsFailure(fault))
            {
                throw new ToolFailed($"`setup` threw {Describe(fault)}");
            }
        }

        async Task<string> RunFrames(PlayClock clock)
        {
            for (int idleTicks = 0; ; await call.NextTick("running the game"))
            {
                if (!PlayMode.IsPlaying)
                    return "stopped";
                bool isNewFrame = clock.Advance();
                profile?.ReadNewFrames();
                if (isNewFrame)
                    samples?.TakeDue(clock.Seconds, text => Watched(request.Watch.First(one => one.Text == text)));
                if (hasThrown)
                    return "exception";
                if (isNewFrame && UntilHolds())
                    return "until";
                if (EditorApplication.isPaused)
                    return "paused";
                if (call.IsCancelled)
                    throw new ToolFailed("Cancelled.");
                if (isNewFrame && clock.Seconds >= seconds && input.IsSentUpTo(seconds))
                    return "time";
                if (isNewFrame)
                    input.SendDue(clock.Seconds);

                idleTicks = isNewFrame ? 0 : idleTicks + 1;
                bool isStalled =
                    idleTicks > StallTicks && EditorApplication.timeSinceStartup - clock.LastFrameAt > StallSeconds;
                if (isStalled || clock.RealSeconds > seconds * 4 + 120)
                    throw new ToolFailed(
                        "The game runs too few frames to finish. Unity may be throttled in the background: ask "
                            + "the user to show its window."
                    );
            }
        }

        bool UntilHolds()
        {
            if (request.Until == null)
                return false;
            // It may well throw until the game has made what it names.
            untilError = Evaluate(request.Until, out object? value);
            return untilError == null
                && (
                    value as bool?
                    ?? throw new ToolFailed($"`until` must be true or false, and is {value?.GetType().Name ?? "null"}.")
                );
        }

        async Task Observe(PlayClock clock)
        {
            clock.AddTo(report);
            report.With("untilError", untilError);
            if (input.Unsent > 0)
                report["inputNotSent"] = input.Unsent;
            if (progress.WasReloaded)
                AddNote("Scripts were reloaded during the test, which resets static fields.");
            if (PlayMode.IsPlaying && request.TimeScale is { } scale && Time.timeScale != scale)
                AddNote(FormattableString.Invariant($"The game changed Time.timeScale to {Time.timeScale}."));
            foreach (
                string note in input.Notes.Concat(trace.Notes).Concat(samples?.Notes ?? Enumerable.Empty<string>())
            )
                AddNote(note);
            report.With("samples", samples?.Shown()).With("trace", trace.Hits);
            report.With("profile", profile?.Summary());
            if (request.Profile && report["profile"] == null)
                AddNote("No profile: Unity's Profiler recorded no whole frame of the game.");
            // After a stop these would be of the saved scene, and mislead.
            if (!PlayMode.IsPlaying)
                return;

            var values = new Fields();
            foreach (ValueSnippet expression in request.Watch)
                values[expression.Text] = Watched(expression);
            report.With("watch", values);
            if (hasReadFailed || hasThrown || untilError != null)
                AddNote(MissingScripts.Note());
            if (!request.Screenshot || call.IsCancelled)
                return;
            try
            {
                report["screenshot"] = PlainData(await Screenshot.Take(call, Screenshot.GameCamera));
            }
            catch (Exception fault) when (fault is McpRefusal or ToolFailed)
            {
                AddNote("No screenshot: " + fault.Message);
            }
        }

        object? Watched(ValueSnippet expression)
        {
            string? error = Evaluate(
                expression,
                out object? value,
                read => PlainData(ObjectFields.WithItsFields(read))
            );
            hasReadFailed |= error != null;
            return error == null ? value : new Fields { ["error"] = error };
        }

        /// <summary>Read now, because the objects go when Play mode ends.</summary>
        object? PlainData(object? value)
        {
            var json = new JsonWriter();
            foreach (string cut in ValueWriter.Write(json, value))
                AddNote(cut);
            return JsonReader.Parse(json.ToString());
        }

        /// <summary>Returns what it threw, or null.</summary>
        static string? Evaluate(ValueSnippet expression, out object? value, Func<object?, object?>? read = null)
        {
            value = null;
            try
            {
                object? returned = expression.Run();
                if (returned is Task)
                    return "It must not await.";
                value = read == null ? returned : read(returned);
                return null;
            }
            catch (Exception fault) when (ToolCall.IsFailure(fault))
            {
                return Describe(fault);
            }
        }

        static string Describe(Exception fault) =>
            $"{fault.GetBaseException().GetType().Name}: {fault.GetBaseException().Message}";

        void AddNote(string? note)
        {
            if (note != null && progress.Notes.Count < MaxNotes && !progress.Notes.Contains(note))
                progress.Notes.Add(note);
        }

        void OnLog(string message, string trace, LogType type)
        {
            if (type == LogType.Exception)
                hasThrown = true;
        }

        sealed class Progress
        {
            public bool? OwnsGame;
            public ProjectCompile.Progress Compile = new ProjectCompile.Progress();
            public string? Scene;
            public bool HasMarkedConsole;
            public PlayMode.Progress Play = new PlayMode.Progress();
            public bool IsRunning;
            public bool WasReloaded;
            public PlayClock.Progress Clock = new PlayClock.Progress();
            public InputScript.Progress Input = new InputScript.Progress();
            public List<WatchSamples.Series>? Samples;
            public List<string> Notes = new List<string>();

            /// <summary>Set when the game has been observed. Only stopping it is left then.</summary>
            public Fields? Report;
            public string? Failure;
        }
    }
}
