#nullable enable
using System;
using System.Linq;
using UnityEngine;

namespace UnityMCP.Integrations
{
    using UnityMCP.Core;
    using UnityMCP.Features.Play;
    using UnityMCP.Objects;
    using static UnityMCP.Integrations.UdonSdk;

    /// <summary>
    /// Raises Interact on an object's Udon programs, as when a player uses it. A proxy's own method would run C#
    /// instead.
    /// </summary>
    sealed class InteractInput : InputKind
    {
        /// <summary>
        /// Udon drops events until ClientSim has started it, some way into Play mode. Both must pass before giving up.
        /// </summary>
        const int MaxStartSeconds = 10,
            MaxStartFrames = 100;

        (float Seconds, int Frame)? waitingSince;
        string? note;

        public override string Name => "interact";

        public override string? Note => note;

        public override void Check(InputStep step)
        {
            if (!IsPresent)
                throw new McpRefusal("`interact` is for VRChat worlds, and Unity has not loaded that SDK here.");
        }

        public override bool IsReadyFor(InputStep step)
        {
            bool isStarting = ProgramsOn(new ObjectFinder().One(step.target))
                .Any(program => Read(program, "_hasDoneStart") is false);
            waitingSince = isStarting ? waitingSince ?? (Time.realtimeSinceStartup, Time.frameCount) : null;
            return waitingSince is not { } since
                || Time.realtimeSinceStartup - since.Seconds > MaxStartSeconds
                    && Time.frameCount - since.Frame > MaxStartFrames;
        }

        public override void Press(InputStep step)
        {
            GameObject target = new ObjectFinder().One(step.target);
            MonoBehaviour[] programs = Array.FindAll(
                ProgramsOn(target),
                program => Read(program, "IsInteractive") is true
            );
            if (programs.Length == 0)
                throw new ToolFailed(
                    $"{target.name} cannot be used: "
                        + (
                            target.activeInHierarchy
                                ? "it has no enabled Udon behaviour with an Interact event, or "
                                    + "DisableInteractive is set."
                                : "it is inactive."
                        )
                );
            if (target.GetComponentInChildren<Collider>() == null)
                note = $"{target.name} has no collider, so a player could not use it.";
            foreach (MonoBehaviour program in programs)
                if (CallOn(program, "RunEvent", "_interact") is false)
                    throw new ToolFailed(
                        $"Udon did not run Interact on {target.name}. The program has halted on an error, or "
                            + "ClientSim has not started it."
                    );
        }

        static MonoBehaviour[] ProgramsOn(GameObject target) =>
            Array.FindAll(
                target.GetComponents<MonoBehaviour>(),
                script => IsUdonBehaviour(script) && script.isActiveAndEnabled
            );
    }
}
