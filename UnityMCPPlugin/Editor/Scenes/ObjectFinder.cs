#nullable enable
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace UnityMCP
{
    /// <summary>Finds the one object that a name, path or id means, and never guesses between several.</summary>
    sealed class ObjectFinder
    {
        const int MaxCandidates = 10;

        Dictionary<string, List<Transform>>? byName;

        /// <exception cref="McpRefusal">None matches, or several do.</exception>
        public GameObject One(string text, bool includeInactive = true)
        {
            Object? identified = ObjectIds.Find(text);
            if (identified is Component component && component != null) return component.gameObject;
            if (identified is GameObject gameObject && gameObject != null) return gameObject;

            List<Transform> matches = Matches(text);
            int all = matches.Count;
            if (!includeInactive) matches.RemoveAll(match => !match.gameObject.activeInHierarchy);
            if (matches.Count == 1) return matches[0].gameObject;
            if (matches.Count > 1)
            {
                IEnumerable<string> candidates = matches.Take(MaxCandidates)
                    .Select(match => $"{ObjectPaths.Of(match)} (id {ObjectIds.Of(match.gameObject)}, in {OpenScenes.NameOf(match.gameObject.scene)})");
                string more = matches.Count > MaxCandidates ? "; find_objects lists the rest" : "";
                throw new McpRefusal($"{matches.Count} objects match `{text}`. Use an id: {string.Join("; ", candidates)}{more}.");
            }
            if (all > 0) throw new McpRefusal($"`{text}` is inactive. Set includeInactive to true.");
            string name = ObjectPaths.Unescape(text.Substring(text.LastIndexOf('/') + 1));
            throw new McpRefusal($"No object in the open scenes has the name, path or id `{text}`.{NearestNames.Hint(name, byName!.Keys)} find_objects searches by part of a name.");
        }

        List<Transform> Matches(string text)
        {
            if (byName == null)
            {
                byName = new Dictionary<string, List<Transform>>();
                foreach (Transform transform in OpenScenes.Objects())
                {
                    string name = transform.name;
                    if (!byName.TryGetValue(name, out List<Transform> namesakes)) byName[name] = namesakes = new List<Transform>(1);
                    namesakes.Add(transform);
                }
            }
            // A name may itself hold slashes, so the object's own name may start after any of them.
            var names = new HashSet<string> { text, ObjectPaths.Unescape(text) };
            for (int slash = text.IndexOf('/'); slash >= 0; slash = text.IndexOf('/', slash + 1)) names.Add(ObjectPaths.Unescape(text.Substring(slash + 1)));
            return names.SelectMany(name => byName.TryGetValue(name, out List<Transform> namesakes) ? namesakes : Enumerable.Empty<Transform>())
                .Where(candidate => ObjectPaths.EndsAt(text, candidate)).ToList();
        }
    }
}
