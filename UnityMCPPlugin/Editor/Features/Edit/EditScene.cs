#nullable enable
using System;
using System.Collections.Generic;
using System.Threading.Tasks;

namespace UnityMCP.Features.Edit
{
    using UnityMCP.Core;
    using UnityMCP.Objects;

    static class EditScene
    {
        const int MaxOperations = 20_000;

        [McpTool(
            "edit_scene",
            "Builds and changes scenes from a list of operations, as one Undo step, all or none, and reads the "
                + "values back. "
                + "create, duplicate and set take name, parent, position, rotation, scale, active, tag, layer, "
                + "material, and component with properties. "
                + "`material` makes a material asset, and assigns it to any target. Properties answer to "
                + "Inspector, C# or serialized names. "
                + "A target or parent such as Assets/A.prefab or Assets/A.prefab/Child changes and saves that prefab. "
                + "That, and the operations from new_scene on, cannot be undone, and keep what came before them. "
                + "save_scene saves; an open prefab may save itself.",
            OpenWorld = true
        )]
        [BuiltIn("scene", IsUndoStep = false, EditsScenes = true)]
        static Task<List<Fields>> Edit(ToolCall call, SceneOperation[] operations)
        {
            Array.ForEach(operations, operation => operation.Tidy());
            return PreparedEdit.Run(call, operations);
        }

        public static void Check(SceneOperation[] operations)
        {
            if (operations.Length > MaxOperations)
                throw new McpRefusal($"One call takes at most {MaxOperations} operations. Split the list.");
            var check = new ListCheck();
            for (int index = 0; index < operations.Length; index++)
            {
                try
                {
                    check.Next(operations[index]);
                }
                catch (McpRefusal refusal)
                {
                    throw new McpRefusal($"{Place(operations, index)}: {refusal.Message} Nothing was changed.");
                }
            }
        }

        /// <summary>Returns what each operation made or changed.</summary>
        public static List<Fields> Run(ToolCall call, SceneOperation[] operations, string undoName)
        {
            Check(operations);
            var targets = new EditTargets();
            var results = new List<Fields>(operations.Length);
            var changes = new ListChanges();
            EditBatch? batch = null;
            int kept = 0;
            try
            {
                foreach (SceneOperation operation in operations)
                {
                    Func<Fields>? step = PrefabAssetEdit.Prepare(operation, targets);
                    if (step == null && !operation.IsOutsideUndo)
                    {
                        results.Add((batch ??= new EditBatch(targets, undoName)).Do(operation));
                        continue;
                    }
                    changes.Include(batch);
                    // While the batch can still be taken back.
                    step ??= LastingSteps.Prepare(
                        operation,
                        targets,
                        changes,
                        isAfterEdits: batch?.ChangedScenes.Count > 0
                    );
                    batch?.Commit();
                    (batch, kept) = (null, results.Count);
                    targets.Forget();
                    results.Add(step());
                    kept++;
                    targets.Forget();
                }
                batch?.Commit();
                changes.Include(batch);
                call.Extras.With("note", changes.Note());
                return results;
            }
            catch (Exception error) when (ToolCall.IsFailure(error))
            {
                batch?.RollBack();
                call.Extras.With("kept", results.GetRange(0, kept));
                string cause = error is McpRefusal or ToolFailed
                    ? error.Message
                    : $"{error.GetType().Name}: {error.Message}";
                string rest =
                    kept == 0
                        ? "Nothing was changed."
                        : $"The first {kept} operations stay, and are in `kept`; the rest were taken back or not done.";
                if (targets.HasRunProjectsSetter)
                    rest = $"{rest.TrimEnd('.')}, except for what a script's own setter did out of Undo's sight.";
                throw new ToolFailed($"{Place(operations, results.Count)}: {cause} {rest}");
            }
        }

        static string Place(SceneOperation[] operations, int index) =>
            index < operations.Length
                ? $"operations[{index}] ({operations[index].op})".Replace(" ()", "")
                : "At the end of the list";
    }
}
