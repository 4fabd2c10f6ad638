#nullable enable
using System;
using System.Linq;
using System.Text.RegularExpressions;
using System.Threading.Tasks;
using UnityEditor;
using UnityEngine;

namespace UnityMCP.Features.Tests
{
    using UnityMCP.Core;
    using UnityMCP.Features.Compile;
    using UnityMCP.Features.Play;
    using UnityMCP.Host;
    using UnityMCP.Objects;

    static class TestTools
    {
        const double LimitSeconds = 60 * 60;

        /// <summary>
        /// How long a run that has gone without a result may still send one, and a stopped one may take to end.
        /// </summary>
        const double SilenceSeconds = 2,
            StopSeconds = 10 * 60;

        [McpTool(
            "run_tests",
            "Compiles, runs Test Framework tests, and returns counts and each failure's message and line. It "
                + "fails unless tests "
                + "ran and none failed. Scenes must be saved first. It changes whatever the tests change.",
            OpenWorld = true
        )]
        [BuiltIn("play", IsUndoStep = false, ReportsCompile = true)]
        static async Task<Fields> RunTests(
            ToolCall call,
            [Description("Default EditMode")] TestRunMode mode = TestRunMode.EditMode,
            [Description("Parts of full test names; any may match")] string[]? filter = null,
            string[]? categories = null,
            string[]? assemblies = null
        )
        {
            Progress progress = call.Checkpoint.Open<Progress>();
            call.HoldEditor();
            if (!progress.HasStarted)
            {
                RefuseUnlessReady(call);
                await ProjectCompile.Run(call, progress.Compile);
            }
            TestFrameworkLink framework =
                Extensions.Of<TestFrameworkLink>().FirstOrDefault() ?? throw call.Refusal(
                    "This project does not have the Test Framework. Add \"com.unity.test-framework\": \"1.4.6\" "
                        + "to the dependencies in Packages/manifest.json with write_files."
                );
            if (!progress.HasStarted)
            {
                RefuseUnlessReady(call);
                if (framework.IsRunning)
                    throw call.Refusal(
                        "A test run is in progress, perhaps from the Test Runner window. Call again when it has ended."
                    );
                TestFrameworkLink.Heard = new TestRunNews();
                progress.HasStarted = true;
                call.Checkpoint.Save();
                progress.RunId = framework.Start(
                    mode,
                    Patterns(filter, NamePattern),
                    Patterns(categories, name => $"^{Regex.Escape(name)}$"),
                    assemblies ?? Array.Empty<string>()
                );
            }
            TestRunNews heard = await AwaitEnd(call, progress, framework, mode);

            if (heard.Result is not { } result)
            {
                string cause = heard.Error ?? "It was stopped in the Editor, or a test left Play mode.";
                throw new ToolFailed(
                    progress.WhyStopped ?? $"The run ended with no result{During(heard)}. {cause} See get_logs."
                );
            }
            (long passed, long failed) = ((long)result["passed"]!, (long)result["failed"]!);
            if (passed > 0 && failed == 0)
                return result;
            call.Extras["result"] = result;
            throw new ToolFailed(
                failed > 0 ? $"{failed} of {passed + failed} tests failed."
                : (long)result["skipped"]! + (long)result["inconclusive"]! > 0
                    ? "No test passed: all that matched were skipped or inconclusive."
                : $"No {mode} test matched, so nothing ran. Check `mode`, the filters and their case, and that "
                    + "the tests' assembly definition references the Test Framework."
            );
        }

        static async Task<TestRunNews> AwaitEnd(
            ToolCall call,
            Progress progress,
            TestFrameworkLink framework,
            TestRunMode mode
        )
        {
            var heard = new TestRunNews();
            var silence = new SavedTimer();
            // A cancelled run is stopped and then waited for, since the framework has scenes and settings to put back.
            var wait = new Wait(call, "") { IfCancelled = null };
            await wait.Until(() =>
            {
                string? testBefore = heard.CurrentTest;
                heard = TestFrameworkLink.Heard ?? new TestRunNews();
                bool isEnding = heard.Result != null || progress.WhyStopped != null;
                if (framework.IsRunning || (mode == TestRunMode.PlayMode && !PlayMode.IsStopped))
                    silence.Restart();
                else if (isEnding || heard.Error != null || silence.Seconds > SilenceSeconds)
                    return true;

                if (!isEnding && (call.IsCancelled || progress.Running.Seconds > LimitSeconds))
                {
                    bool hasCancelled = progress.RunId != null && framework.Cancel(progress.RunId);
                    progress.MustLeavePlayMode = !hasCancelled && mode == TestRunMode.PlayMode;
                    progress.WhyStopped =
                        (call.IsCancelled ? "Cancelled" : $"Stopped after {LimitSeconds / 60} minutes")
                        + During(heard)
                        + ".";
                }
                // Before 1.4 that is the only way to end a run early, and an EditMode run has none.
                if (progress.MustLeavePlayMode && PlayMode.IsPlaying)
                    EditorApplication.isPlaying = false;
                if (isEnding && progress.Ending.Seconds > StopSeconds)
                    throw new ToolFailed(
                        "The Test Framework has not ended its run. Ask the user to look at the Test Runner window."
                    );
                wait.Doing =
                    heard.CurrentTest != null
                        ? $"running the test {heard.CurrentTest}"
                        : "waiting for the Test Framework";
                // EditMode tests advance with the Editor's ticks, so quick ones get them without a pause.
                wait.AtOnce = heard.CurrentTest != testBefore;
                return false;
            });
            TestFrameworkLink.Heard = null;
            return heard;
        }

        static void RefuseUnlessReady(ToolCall call)
        {
            if (!PlayMode.IsStopped)
                throw call.Refusal("Tests cannot start in Play mode. Stop it with set_play_mode.");
            string unsaved = string.Join(", ", UnseenChanges.UnsavedScenes());
            if (unsaved != "")
                throw call.Refusal(
                    $"These have unsaved changes, and a test run would stop at a dialog about them: {unsaved}. "
                        + "Ask the user whether to save them, with edit_scene's save_scene."
                );
        }

        /// <summary>
        /// A pattern is also tried on the suites above a test, which are named for the product and for the assembly's
        /// path.
        /// </summary>
        static string NamePattern(string part) =>
            $@"^(?!.*\.dll$|{Regex.Escape(Application.productName)}$).*{Regex.Escape(part)}";

        static string[] Patterns(string[]? given, Func<string, string> pattern) =>
            given?.Select(pattern).ToArray() ?? Array.Empty<string>();

        static string During(TestRunNews heard) => heard.CurrentTest is { } test ? $", at {test}" : "";

        sealed class Progress
        {
            public ProjectCompile.Progress Compile = new ProjectCompile.Progress();
            public bool HasStarted;
            public string? RunId;
            public string? WhyStopped;
            public bool MustLeavePlayMode;
            public SavedTimer Running = new SavedTimer();
            public SavedTimer Ending = new SavedTimer();
        }
    }
}
