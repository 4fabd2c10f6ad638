#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace UnityMCP.Features.Edit
{
    using UnityMCP.Objects;

    /// <summary>
    /// Goes through a list before any of it runs. A failure after a lasting step leaves the list half done, so from the
    /// first such step on it also refuses names and files that nothing earlier in the list can bring about.
    /// </summary>
    sealed class ListCheck
    {
        readonly EditTargets existing = new EditTargets();
        readonly HashSet<string> newTags = new HashSet<string>();
        readonly HashSet<string> newLayers = new HashSet<string>();
        readonly HashSet<string> labels = new HashSet<string>();
        readonly HashSet<string> possibleNames = new HashSet<string>();
        readonly HashSet<string> files = new HashSet<string>(StringComparer.OrdinalIgnoreCase);
        readonly Dictionary<string, string> prefabPaths = new Dictionary<string, string>();
        bool isAfterLastingStep;
        bool isAfterMenuItem;
        bool isAnyNamePossible;

        public void Next(SceneOperation operation)
        {
            operation.Check();
            if (operation.prefab is { } prefab && prefab[0] != '$' && !AssetPaths.LooksLikeOne(prefab))
                operation.prefab = prefabPaths.TryGetValue(prefab, out string path)
                    ? path
                    : prefabPaths[prefab] = AssetPaths.FindPrefab(prefab) ?? prefab;
            if (operation.tag != null && !newTags.Contains(operation.tag))
                SceneNames.Tag(operation.tag);
            if (operation.layer != null && !newLayers.Contains(operation.layer))
                SceneNames.Layer(operation.layer);
            // Its other names are looked up in that prefab.
            isAnyNamePossible |= ChangesAPrefab(operation);
            // A menu item can do anything.
            if (isAfterLastingStep && !isAfterMenuItem)
            {
                LastingSteps.CheckPlayMode(operation);
                CheckNames(operation);
                CheckFile(operation);
            }
            Learn(operation);
        }

        void CheckNames(SceneOperation operation)
        {
            if (operation.Verb != SceneVerb.save_scene)
                CheckName(operation.target, mayBeInScene: true);
            CheckName(operation.parent, mayBeInScene: true);
            CheckName(operation.prefab, mayBeInScene: false);
            if (
                operation.material is { } material
                && !IsPromised(material)
                && !IsPromised(AssetPaths.OfMaterial(material))
            )
                existing.Material(material);
            if (operation.Verb == SceneVerb.material)
                MaterialProperties.FindShader(operation.shader);
        }

        void CheckName(string? text, bool mayBeInScene)
        {
            if (!string.IsNullOrEmpty(text) && !IsPromised(text!) && !(mayBeInScene && MayNameAnObject(text!)))
                existing.Any(text!);
        }

        bool IsPromised(string text) => labels.Contains(text) || files.Contains(text.Replace('\\', '/'));

        /// <summary>Only the object's own name counts, since the list may move it. That may hold slashes.</summary>
        bool MayNameAnObject(string text)
        {
            if (isAnyNamePossible && text[0] != '$')
                return true;
            for (int start = text.Length - 1; start >= 0; start--)
            {
                if (start > 0 && text[start - 1] != '/')
                    continue;
                string name = ObjectPaths.Unescape(text.Substring(start));
                if (!possibleNames.Contains(name) && !existing.Finder.Has(name))
                    continue;
                possibleNames.Add(name);
                return true;
            }
            return false;
        }

        void CheckFile(SceneOperation operation)
        {
            if (operation.path is not { } path || operation.Verb == SceneVerb.menu)
                return;
            bool exists = files.Contains(path) || AssetPaths.Exists(path);
            if (!exists && operation.Verb == SceneVerb.open_scene)
                throw AssetPaths.NotFound(path);
            bool mayBeItsOwn = operation.Verb switch
            {
                SceneVerb.open_scene => true,
                SceneVerb.save_scene => files.Contains(path) || OpenScenes.Managed().Any(scene => scene.path == path),
                _ => OpenPrefab.IsAt(path),
            };
            if (exists && !mayBeItsOwn && operation.overwrite != true)
                throw operation.IsOutsideUndo ? SaveSteps.WouldReplace(path) : NewAssets.Taken(path);
        }

        void Learn(SceneOperation operation)
        {
            isAfterLastingStep |= operation.IsOutsideUndo || ChangesAPrefab(operation);
            isAfterMenuItem |= operation.Verb == SceneVerb.menu;
            if (operation.Verb == SceneVerb.add_tag)
                newTags.Add(operation.name!);
            if (operation.Verb == SceneVerb.add_layer)
                newLayers.Add(operation.name!);
            if (operation.@as != null)
                labels.Add("$" + operation.@as.TrimStart('$'));
            if (operation.path != null)
                files.Add(operation.path);
            if (operation.name != null || operation.Verb == SceneVerb.create)
                possibleNames.Add(operation.name ?? operation.primitive?.ToString() ?? ObjectEdits.DefaultName);
            isAnyNamePossible = isAnyNamePossible || BringsUnknownNames(operation);
        }

        static bool ChangesAPrefab(SceneOperation operation) =>
            operation.Subject is { } subject && AssetPaths.LooksLikeOne(subject) && subject.Contains(".prefab");

        /// <summary>A script may make objects of its own when it is added or changed.</summary>
        static bool BringsUnknownNames(SceneOperation operation) =>
            operation.prefab != null
            || operation.Verb
                is SceneVerb.duplicate
                    or SceneVerb.revert_overrides
                    or SceneVerb.apply_overrides
                    or SceneVerb.new_scene
                    or SceneVerb.open_scene
                    or SceneVerb.undo
                    or SceneVerb.redo
            || operation.Properties.Keys.Any(key => key.EndsWith("name", StringComparison.OrdinalIgnoreCase))
            || operation
                .ComponentNames.SelectMany(SceneNames.ComponentTypes)
                .Any(typeof(MonoBehaviour).IsAssignableFrom);
    }
}
