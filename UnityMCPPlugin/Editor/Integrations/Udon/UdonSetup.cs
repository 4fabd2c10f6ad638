#nullable enable

using System.Linq;
using System.Threading.Tasks;

namespace UnityMCP.Integrations
{
    using UnityMCP.Core;
    using UnityMCP.Features.Compile;
    using UnityMCP.Features.Edit;
    using UnityMCP.Objects;

    static class UdonSetup
    {
        [McpTool(
            "add_udon_behaviour",
            "For VRChat: compiles an UdonSharp script to Udon, makes its program asset, adds it to an object "
                + "with its fields set, and checks "
                + "that it took. A failure gives Udon's errors and leaves nothing behind. One Undo step. It may "
                + "reload scripts. "
                + "Change or remove it with edit_scene; fire it with play_test's input kind `interact`.",
            OpenWorld = true
        )]
        [BuiltIn("scene", IsUndoStep = false, EditsScenes = true, ReportsCompile = true)]
        static async Task<Fields> AddBehaviour(
            ToolCall call,
            [Description("Name, path or id")] [AlsoCalled("target", "object", "id", "path", "name")] string objectName,
            [Description("Class name")] [AlsoCalled("component")] string type,
            [Description("JSON such as {\"door\":\"House/Door\",\"interactText\":\"Open\"}")]
            [AlsoCalled("properties")]
                object? fields = null
        )
        {
            if (!UdonSdk.IsPresent)
                throw new McpRefusal(
                    UnityEditor.EditorUtility.scriptCompilationFailed
                        ? "UdonSharp is not loaded, and Unity loads no new package while the project does not "
                            + "compile. Call compile, and fix its errors first."
                        : "This project has no UdonSharp, which comes with VRChat's Worlds SDK. For an ordinary "
                            + "script, use edit_scene."
                );
            if (fields is not (null or Fields))
                throw new McpRefusal("`fields` must be a JSON object.");
            if (!call.Checkpoint.IsResumed)
                new EditTargets().SceneObject(objectName);
            Progress progress = call.Checkpoint.Open<Progress>();
            await ProjectCompile.Run(call, progress.Compile);
            try
            {
                if (!SceneNames.ComponentTypes(type).Any(UdonSdk.IsProxy))
                    throw new McpRefusal(
                        $"{type} does not derive from UdonSharpBehaviour. Make it do so, or add it with edit_scene."
                    );
            }
            catch (McpRefusal refusal)
            {
                throw call.Refusal(refusal.Message);
            }
            var adding = new SceneOperation
            {
                op = SceneVerb.add_component,
                target = objectName,
                component = type,
                properties = fields,
            };
            Fields added = (await PreparedEdit.Run(call, new[] { adding }, progress.Edit))[0];
            added.Remove("op");
            return added;
        }

        sealed class Progress
        {
            public ProjectCompile.Progress Compile = new ProjectCompile.Progress();
            public PreparedEdit.Progress Edit = new PreparedEdit.Progress();
        }
    }
}
