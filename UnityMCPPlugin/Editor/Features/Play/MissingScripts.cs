#nullable enable
using System.Collections.Generic;
using System.Linq;
using UnityEditor;

namespace UnityMCP.Features.Play
{
    using UnityMCP.Objects;

    /// <summary>A likely cause of a null in a play test, which the exception itself does not name.</summary>
    static class MissingScripts
    {
        const int MaxNamed = 5;

        /// <summary>Null if there are none. It visits every object, so it is for a test that has gone wrong.</summary>
        public static string? Note()
        {
            List<string> owners = OpenScenes
                .Objects()
                .Where(owner => GameObjectUtility.GetMonoBehavioursWithMissingScriptCount(owner.gameObject) > 0)
                .Take(MaxNamed + 1)
                .Select(ObjectPaths.Of)
                .ToList();
            return owners.Count == 0
                ? null
                : $"These have a missing script, which does not run: {string.Join(", ", owners.Take(MaxNamed))}"
                    + (owners.Count > MaxNamed ? " and others." : ".");
        }
    }
}
