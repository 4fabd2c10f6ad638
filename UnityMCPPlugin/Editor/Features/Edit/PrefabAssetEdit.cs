#nullable enable
using System;
using System.Collections;
using UnityEditor;
using UnityEngine;

namespace UnityMCP.Features.Edit
{
    using UnityMCP.Core;
    using UnityMCP.Objects;

    /// <summary>An operation on an object in a prefab asset. It writes the file, so it is a lasting step.</summary>
    static class PrefabAssetEdit
    {
        /// <summary>Refuses all that can be foreseen, and returns the step. Null if no prefab asset is meant.</summary>
        public static Func<Fields>? Prepare(SceneOperation operation, EditTargets targets)
        {
            if (operation.Subject is not { Length: > 0 } subject || targets.PartOfAsset(subject) is not { } part)
                return null;
            string path = AssetDatabase.GetAssetPath(part);
            Transform place = ObjectSummary.TransformOf(part)!;
            if (PrefabUtility.IsPartOfImmutablePrefab(part))
                throw new McpRefusal(
                    $"{path} is a model or in a package, and cannot be changed. Create an instance with `prefab`, "
                        + "change that, and save_prefab it as a variant."
                );
            if (part is GameObject && place.parent == null)
                CheckAppliesToRoot(operation, path, place.name);
            if (operation.prefab != null && targets.Any(operation.prefab) == place.root.gameObject)
                throw new McpRefusal($"{path} cannot hold itself.");
            if (OpenPrefab.IsAt(path))
                throw new McpRefusal(
                    $"{path} is open in Prefab Mode. Edit it there: write `{ObjectPaths.Of(place)}` for `{subject}`."
                );
            if (EditorApplication.isPlaying)
                throw new McpRefusal("A prefab cannot be changed in Play mode. Stop it first, with set_play_mode.");
            return () => Run(operation, targets, path);
        }

        /// <summary>These might mean the file, or an instance.</summary>
        static void CheckAppliesToRoot(SceneOperation operation, string path, string name)
        {
            string Write(string entry) => $"call write_files with {{\"files\":[{{\"path\":\"{path}\",{entry}}}]}}";
            string renamed = $"{path.Substring(0, path.LastIndexOf('/'))}/{operation.name}.prefab";
            string? refusal = operation.Verb switch
            {
                SceneVerb.delete => $"To delete the prefab's file, {Write("\"delete\":true")}.",
                SceneVerb.set when operation.name != null && operation.name != name =>
                    $"A prefab has its file's name. To rename it, {Write($"\"moveTo\":\"{renamed}\"")}.",
                SceneVerb.duplicate =>
                    $"For an instance, use {{\"op\":\"create\",\"prefab\":\"{path}\"}}. save_prefab then makes a "
                        + "variant of that.",
                _ => null,
            };
            if (refusal != null)
                throw new McpRefusal(refusal);
        }

        static Fields Run(SceneOperation operation, EditTargets targets, string path)
        {
            using var contents = new PrefabContents(path);
            targets.Forget();
            var batch = new EditBatch(targets, ObjectEdits.UndoName);
            try
            {
                Fields result = operation.IsOutsideUndo
                    ? LastingSteps.Prepare(operation, targets, new ListChanges(), isAfterEdits: false)()
                    : batch.Do(operation);
                PrefabModeRules.CheckCanBeSaved(contents.Root);
                batch.Commit();
                contents.Save();
                if (operation.@as != null && targets.Any("$" + operation.@as.TrimStart('$')) is var labelled)
                    targets.Label(operation.@as, contents.Holds(labelled) ? contents.InTheAsset(labelled)! : labelled);
                NameAsInTheAsset(result, contents);
                // Dropping the step reverts it, and only the prefab is safe from that.
                if (!targets.HasRunProjectsSetter)
                    batch.LeaveNoUndoStep();
                return result.With("saved", path).With("cannotBeUndone", true);
            }
            catch (Exception error) when (ToolCall.IsFailure(error))
            {
                batch.RollBack();
                throw;
            }
        }

        /// <summary>The loaded objects are about to go, and their ids and paths with them.</summary>
        static void NameAsInTheAsset(object? value, PrefabContents contents)
        {
            if (value is IList items)
                foreach (object? item in items)
                    NameAsInTheAsset(item, contents);
            if (value is not Fields fields)
                return;
            foreach (object? inner in fields.Values)
                NameAsInTheAsset(inner, contents);
            if (fields["id"] is string id && ObjectIds.Find(id) is { } named && contents.Holds(named))
                fields["id"] = PrefabContents.LastingId(named);
            else if (fields["op"] == null || fields["id"] != null)
                return;
            if (fields["path"] is string inHierarchy)
                fields["path"] = contents.Path + inHierarchy.Substring(ObjectPaths.Escape(contents.Root.name).Length);
        }
    }
}
