#nullable enable
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace UnityMCP.Objects
{
    using UnityMCP.Core;

    /// <summary>Finds the one object that a name, path or id means, and never guesses between several.</summary>
    sealed class ObjectFinder
    {
        const int MaxCandidates = 10;

        readonly GameObject? prefabRoot;

        /// <summary>
        /// Not of transforms: adding a UI component replaces an object's Transform with a RectTransform.
        /// </summary>
        Dictionary<string, HashSet<GameObject>>? byName;
        bool hasSlashInAName;

        /// <param name="prefabRoot">Of the one prefab to search. With none, the open scenes are searched.</param>
        public ObjectFinder(GameObject? prefabRoot = null) => this.prefabRoot = prefabRoot;

        string? Prefab => prefabRoot is null ? null : "the prefab " + prefabRoot.name;

        /// <exception cref="McpRefusal">None matches, or several do.</exception>
        public GameObject One(string text, bool includeInactive = true)
        {
            Object? identified = Identified(text);
            if (identified is Component component)
                return component.gameObject;
            if (identified is GameObject gameObject)
                return gameObject;

            List<Transform> matches = Matches(text);
            int all = matches.Count;
            if (!includeInactive)
                matches.RemoveAll(match => !match.gameObject.activeInHierarchy);
            if (matches.Count == 1)
                return matches[0].gameObject;
            if (matches.Count > 1)
            {
                IEnumerable<string> candidates = matches
                    .Take(MaxCandidates)
                    .Select(match =>
                        $"{ObjectPaths.Of(match)} (id {PrefabContents.LastingId(match.gameObject)}, in "
                        + $"{Prefab ?? OpenScenes.NameOf(match.gameObject.scene)})"
                    );
                string more = matches.Count > MaxCandidates ? "; find_objects lists the rest" : "";
                throw new McpRefusal(
                    $"{matches.Count} objects match `{text}`. Use an id: {string.Join("; ", candidates)}{more}."
                );
            }
            if (all > 0)
                throw new McpRefusal($"`{text}` is inactive. Set includeInactive to true.");
            string name = ObjectPaths.Unescape(text.Substring(text.LastIndexOf('/') + 1));
            throw new McpRefusal(
                $"No object in {Prefab ?? "the open scenes"} has the name, path or id "
                    + $"`{text}`."
                    + NearestNames.Hint(
                        name,
                        byName!.Where(entry => entry.Value.Any(found => found != null)).Select(entry => entry.Key)
                    )
                    + (
                        Prefab == null
                            ? " find_objects searches by part of a name."
                            : " A prefab cannot refer to a scene."
                    )
            );
        }

        /// <summary>
        /// The object with this id. Unity gives small numbers to its own hidden objects and assets, so a name such as
        /// `7` comes before any id but that of something in a scene.
        /// </summary>
        public Object? Identified(string text)
        {
            Object? found = ObjectIds.Find(text);
            if (found == null)
                return null;
            bool isInScene =
                ObjectSummary.TransformOf(found) is { } transform && OpenScenes.Shows(transform.gameObject.scene);
            return isInScene || !Has(text) ? found : null;
        }

        public bool Has(string text) => Matches(text).Count > 0;

        /// <summary>Lets later look-ups find an object that has just been made, and those under it.</summary>
        public void Add(Transform made)
        {
            if (byName == null)
                return;
            Index(made);
            foreach (Transform part in OpenScenes.Descendants(made))
                Index(part);
        }

        public void Rename(Transform target, string name)
        {
            if (byName != null && byName.TryGetValue(target.name, out HashSet<GameObject> namesakes))
                namesakes.Remove(target.gameObject);
            target.name = name;
            if (byName != null)
                Index(target);
        }

        List<Transform> Matches(string text)
        {
            if (byName == null)
            {
                byName = new Dictionary<string, HashSet<GameObject>>();
                if (prefabRoot is not null)
                    Add(prefabRoot.transform);
                else
                    foreach (Transform transform in OpenScenes.Objects())
                        Index(transform);
            }
            var candidates = new HashSet<GameObject>(Named(text));
            candidates.UnionWith(Named(ObjectPaths.Unescape(text)));
            // A name may itself hold slashes, so the object's own name may start after any of them.
            for (int slash = text.IndexOf('/'); slash >= 0; slash = text.IndexOf('/', slash + 1))
                candidates.UnionWith(
                    Narrowed(Named(ObjectPaths.Unescape(text.Substring(slash + 1))), text.Substring(0, slash))
                );
            // The index keeps objects that have been deleted since.
            return candidates
                .Where(candidate => candidate != null)
                .Select(candidate => candidate.transform)
                .Where(candidate => ObjectPaths.EndsAt(text, candidate))
                .ToList();
        }

        /// <summary>Among thousands of `Body`, `Enemy 7/Body` is found sooner from its parent.</summary>
        IEnumerable<GameObject> Narrowed(ICollection<GameObject> namesakes, string before)
        {
            if (namesakes.Count <= MaxCandidates || before == "" || hasSlashInAName)
                return namesakes;
            ICollection<GameObject> parents = Named(before.Substring(before.LastIndexOf('/') + 1));
            return
                parents.Count >= namesakes.Count
                || parents.Sum(parent => parent == null ? 0 : parent.transform.childCount) >= namesakes.Count
                ? namesakes
                : parents
                    .Where(parent => parent != null)
                    .SelectMany(parent => parent.transform.Cast<Transform>())
                    .Select(child => child.gameObject);
        }

        ICollection<GameObject> Named(string name) =>
            byName!.TryGetValue(name, out HashSet<GameObject> namesakes)
                ? namesakes
                : (ICollection<GameObject>)System.Array.Empty<GameObject>();

        void Index(Transform transform)
        {
            string name = transform.name;
            hasSlashInAName |= name.IndexOf('/') >= 0;
            if (!byName!.TryGetValue(name, out HashSet<GameObject> namesakes))
                byName[name] = namesakes = new HashSet<GameObject>();
            namesakes.Add(transform.gameObject);
        }
    }
}
