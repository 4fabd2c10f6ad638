#nullable enable
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace UnityMCP.Features.Play
{
    using UnityMCP.Core;

    /// <summary>Input for the old Input Manager, which games read with Input.GetKey and the like.</summary>
    abstract class OldInputKind : InputKind
    {
        bool hasTried;

        public override bool IsSwitchedOn => OldInputHooks.IsEnabled;

#if !ENABLE_INPUT_SYSTEM
        // A script that uses the package compiles, and then hears nothing.
        public override string? Note =>
            System.Type.GetType("UnityEngine.InputSystem.InputSystem, Unity.InputSystem") == null
                ? null
                : "Input reached only the old Input Manager: the Input System package is installed, but switched "
                    + "off in Player Settings > Active Input Handling.";
#endif

        protected static OldInputState State => OldInputHooks.State;

        /// <summary>Input is sent between frames.</summary>
        protected static int NextFrame => Time.frameCount + 1;

        public sealed override void Check(InputStep step)
        {
            try
            {
                if (!hasTried)
                    OldInputHooks.Try();
                hasTried = true;
            }
            catch (ToolFailed fault)
            {
                throw new McpRefusal(
                    $"The old Input Manager cannot be sent input. {fault.Message} Call the game's methods from `setup`."
                );
            }
            CheckTarget(step);
        }

        public override void Prepare() => OldInputHooks.Install();

        public override void PutBack() => OldInputHooks.Remove();

        protected abstract void CheckTarget(InputStep step);

        protected static McpRefusal Unknown(string what, InputStep step, IEnumerable<string> known) =>
            new McpRefusal(
                $"The old Input Manager has no {what} `{step.target}`.{NearestNames.Hint(step.target, known)}"
            );
    }

    class OldKeyInput : OldInputKind
    {
        public override string Name => "key";

        public override void Press(InputStep step) =>
            State.Set(KeyNames.OfTarget(step.target)!, isHeld: true, NextFrame);

        public override void Release(InputStep step) =>
            State.Set(KeyNames.OfTarget(step.target)!, isHeld: false, NextFrame);

        protected override void CheckTarget(InputStep step)
        {
            if (KeyNames.OfTarget(step.target) == null)
                throw Unknown(Name, step, KeyNames.All);
        }
    }

    /// <summary>Its buttons are keys.</summary>
    sealed class OldMouseInput : OldKeyInput
    {
        public override string Name => "mouse";

        public override string? Note => MouseMessages.Note is { } unheard ? $"{unheard} {base.Note}".Trim() : base.Note;

        public override void Press(InputStep step)
        {
            var value = new Vector2(step.x ?? 0, step.y ?? 0);
            switch (step.target.ToLowerInvariant())
            {
                case "position":
                    State.MousePosition = value;
                    break;
                case "delta":
                    State.MoveMouse(value, NextFrame);
                    break;
                case "scroll":
                    State.Scroll(value, NextFrame);
                    break;
                default:
                    base.Press(step);
                    break;
            }
        }

        public override void Release(InputStep step)
        {
            if (!IsMovement(step))
                base.Release(step);
        }

        protected override void CheckTarget(InputStep step)
        {
            if (!IsMovement(step) && !(KeyNames.OfTarget(step.target) is >= KeyCode.Mouse0 and <= KeyCode.Mouse6))
                throw Unknown(
                    "mouse control",
                    step,
                    new[] { "leftButton", "rightButton", "middleButton", "position", "delta", "scroll" }
                );
            if (IsMovement(step) && step.x == null && step.y == null)
                throw new McpRefusal($"`{step.target}` needs `x` and `y`.");
        }

        static bool IsMovement(InputStep step) => step.target.ToLowerInvariant() is "position" or "delta" or "scroll";
    }

    /// <summary>By its name in Project Settings, whichever keys are bound to it.</summary>
    class OldButtonInput : OldInputKind
    {
        public override string Name => "button";

        public override void Press(InputStep step) => State.Set(step.target, isHeld: true, NextFrame);

        public override void Release(InputStep step) => State.Set(step.target, isHeld: false, NextFrame);

        protected override void CheckTarget(InputStep step)
        {
            List<string> names = InputAxis.ReadAll().Select(namesakes => namesakes.Key).ToList();
            if (!names.Contains(step.target))
                throw Unknown(Name, step, names);
        }
    }

    /// <summary>Holds an axis at a value, with no smoothing, as a stick would.</summary>
    sealed class OldAxisInput : OldButtonInput
    {
        public override string Name => "axis";

        public override void Press(InputStep step) => State.SetAxis(step.target, step.x ?? step.y ?? 1);

        public override void Release(InputStep step) => State.SetAxis(step.target, null);
    }
}
