#nullable enable
using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace UnityMCP.Features.Edit
{
    using UnityMCP.Core;
    using UnityMCP.Host;
    using UnityMCP.Objects;

    /// <summary>
    /// A run of undoable operations, all or none. What Undo cannot take back (files, the selection, a scene's dirty
    /// mark) waits for the commit.
    /// </summary>
    sealed class EditBatch
    {
        readonly EditTargets targets;
        readonly UndoStep undo;
        readonly NewAssets newAssets;
        readonly List<Scene> savedScenes;
        readonly string? openPrefabName = OpenPrefab.Root?.name;
        readonly List<Object> toSelect = new List<Object>();

        public EditBatch(EditTargets targets, string undoName)
        {
            this.targets = targets;
            undo = new UndoStep(undoName);
            undo.Enter();
            newAssets = new NewAssets(targets);
            savedScenes = OpenScenes.Listed().FindAll(scene => !scene.isDirty);
        }

        public HashSet<Scene> ChangedScenes { get; } = new HashSet<Scene>();

        /// <summary>Those that had a file before.</summary>
        public HashSet<Object> ChangedAssets { get; } = new HashSet<Object>();

        public Fields Do(SceneOperation operation)
        {
            var result = new Fields { ["op"] = operation.Verb };
            var edits = new ObjectEdits(operation, targets, result);
            Object subject = operation.Verb switch
            {
                SceneVerb.create => edits.Create(),
                SceneVerb.duplicate => edits.Duplicate(),
                SceneVerb.set => edits.Set(),
                SceneVerb.delete => edits.Delete(),
                SceneVerb.add_component => edits.AddComponent(),
                SceneVerb.remove_component => edits.RemoveComponent(),
                SceneVerb.material => NewMaterial(operation, edits, result),
                SceneVerb.create_asset => newAssets.AddScriptableObject(operation, result),
                SceneVerb.revert_overrides => OverrideReverts.Revert(operation, targets, edits, result),
                _ => Select(operation, result),
            };
            // A later operation may destroy or move what this one recorded.
            Undo.FlushUndoRecordObjects();
            // Saving would ask whether to rename the file.
            if (OpenPrefab.Root?.name != openPrefabName)
                throw PrefabModeRules.RootCannotBe("renamed, since it has its file's name");
            ChangedScenes.UnionWith(edits.ChangedScenes);
            if (operation.Verb == SceneVerb.set && operation.properties != null && EditorUtility.IsPersistent(subject))
                ChangedAssets.Add(subject);
            targets.Label(operation.@as, subject);
            return result;
        }

        public void Commit()
        {
            if (OpenPrefab.Root is { } root && ChangedScenes.Contains(root.scene) && OpenPrefab.SavesItself != false)
                PrefabModeRules.CheckCanBeSaved(root);
            targets.Adapted.ForEach(edits => edits.Commit());
            newAssets.Write();
            EditedAssets.Remember(ChangedAssets);
            if (toSelect.Count > 0)
                Selection.objects = toSelect.Where(target => target != null).ToArray();
            if (!EditorApplication.isPlaying)
                foreach (Scene scene in ChangedScenes)
                    EditorSceneManager.MarkSceneDirty(scene);
            undo.Leave();
        }

        public void RollBack()
        {
            undo.Revert();
            newAssets.Discard();
            foreach (Scene scene in savedScenes.Where(scene => scene.isDirty))
                UnsavedMarks.Clear(scene);
        }

        /// <summary>After a commit, for objects that are saved and about to be unloaded.</summary>
        public void LeaveNoUndoStep() => undo.Revert();

        Material NewMaterial(SceneOperation operation, ObjectEdits edits, Fields result)
        {
            Material material = newAssets.AddMaterial(operation, result);
            if (operation.target != null)
                edits.Assign(targets.SceneObject(operation.target), material);
            return material;
        }

        Object Select(SceneOperation operation, Fields result)
        {
            Object target = targets.Any(operation.target!);
            toSelect.Add(target);
            result["id"] = ObjectIds.Of(target);
            return target;
        }
    }
}
