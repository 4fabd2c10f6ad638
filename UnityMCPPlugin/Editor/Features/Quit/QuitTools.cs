#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;
using Object = UnityEngine.Object;

namespace UnityMCP.Features.Quit
{
    using UnityMCP.Core;
    using UnityMCP.Host;
    using UnityMCP.Objects;

    static class QuitTools
    {
        const int MaxNamed = 20;

        // The history of calls shows the name. The bridge calls it by the alias, which every release of the plugin has.
        [McpTool("close_editor", "The Editor's half of that tool: Unity exits once it has replied.", OpenWorld = true)]
        [BuiltIn(Alias = "quit_editor", IsUndoStep = false, ReportsCompile = true)]
        static void Quit(bool discardUnsaved = false)
        {
            if (!discardUnsaved)
                RefuseToLoseWork();
            Plugin.ExitAfterThisCall();
        }

        static void RefuseToLoseWork()
        {
            if (EditorApplication.isPlayingOrWillChangePlaymode)
                throw new McpRefusal(
                    "Unity is in Play mode, which hides whether its scenes are saved. Stop it with set_play_mode first."
                );
            List<string> unsaved = UnseenChanges
                .UnsavedScenes()
                .Concat(UnsavedAssets())
                .Concat(UnsavedWindows())
                .ToList();
            string more = unsaved.Count > MaxNamed ? $" and {unsaved.Count - MaxNamed} more" : "";
            if (unsaved.Count > 0)
                throw new McpRefusal(
                    $"These have unsaved changes: {string.Join(", ", unsaved.Take(MaxNamed))}{more}. Ask the user "
                        + "whether to save them, with edit_scene's save_scene and save_assets, or to pass "
                        + "`discardUnsaved`."
                );
        }

        // What an importer made, such as a font's texture, is often dirty and is never saved. So are built-in assets.
        static IEnumerable<string> UnsavedAssets() =>
            Resources
                .FindObjectsOfTypeAll<Object>()
                .Where(found => EditorUtility.IsPersistent(found) && EditorUtility.IsDirty(found))
                .Where(asset => asset is GameObject or Component || !AssetDatabase.IsForeignAsset(asset))
                .Select(asset => AssetDatabase.GetAssetPath(asset))
                .Where(path => path.Split('/')[0] is "Assets" or "Packages" or "ProjectSettings")
                .Distinct()
                .OrderBy(path => path, StringComparer.Ordinal);

        // Such as Shader Graph, or an Inspector with import settings that are not applied.
        static IEnumerable<string> UnsavedWindows() =>
            Resources
                .FindObjectsOfTypeAll<EditorWindow>()
                .Where(window => window.hasUnsavedChanges)
                .Select(window => $"the window {window.titleContent.text}");
    }
}
