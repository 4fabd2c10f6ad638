#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Reflection;
using UnityEditor;
using UnityEditor.Compilation;

namespace UnityMCP
{
    /// <summary>Where the plugin's binaries and Unity's compiler are.</summary>
    static class PluginFiles
    {
        /// <summary>Because it is here, every upgrade changes a script, and so brings the reload that loads the new library.</summary>
        public const string Version = "0.1.0";

        const string LoadedCopyKey = "UnityMCP.LoadedCopy";
        const string LoadedStampKey = "UnityMCP.LoadedStamp";

        static string? libraryOfThisDomain;

        public static string CopiesFolder => Path.Combine(Plugin.ProjectFolder, "Library", "UnityMCP");

        /// <summary>The plugin has been removed or moved, so the next domain may have nobody to stop its server.</summary>
        public static bool AreGone => libraryOfThisDomain != null && !File.Exists(libraryOfThisDomain);

        public static string ShippedLibrary() => Path.Combine(BinariesFolder(), "library.bytes");

        /// <summary>This platform's binaries, wherever the plugin is: under Assets, or in any kind of package.</summary>
        public static string BinariesFolder()
        {
            string definition = CompilationPipeline.GetAssemblyDefinitionFilePathFromAssemblyName("UnityMCP.Editor");
            string editorFolder = Path.GetDirectoryName(Path.Combine(Plugin.ProjectFolder, FileUtil.GetPhysicalPath(definition)))!;
            return Path.GetFullPath(Path.Combine(editorFolder, "Binaries", LibraryLoader.Platform));
        }

        /// <summary>Loads a copy of the shipped library. After an upgrade, the copy loaded before is stopped and left loaded.</summary>
        public static NativeExports LoadLibrary()
        {
            var shipped = new FileInfo(libraryOfThisDomain = ShippedLibrary());
            string loaded = SessionState.GetString(LoadedCopyKey, "");
            // Hashing the library at every reload would cost more than the rest of the plugin's start.
            string stamp = shipped.Exists ? shipped.FullName + "|" + shipped.Length + "|" + shipped.LastWriteTimeUtc.Ticks : "";
            string copy = stamp != "" && stamp == SessionState.GetString(LoadedStampKey, "") ? loaded
                : shipped.Exists ? LibraryLoader.ShadowCopy(shipped.FullName, CopiesFolder, LibraryLoader.LibraryName)
                : "";
            if (loaded != "" && loaded != copy) NativeExports.StopAnyVersion(LibraryLoader.Load(loaded));
            SessionState.SetString(LoadedCopyKey, "");
            SessionState.SetString(LoadedStampKey, "");
            if (copy == "")
                throw new FileNotFoundException($"The plugin has no library for this computer at {shipped.FullName}. Install it again with `unity-mcp install`.");

            IntPtr library = LibraryLoader.Load(copy);
            SessionState.SetString(LoadedCopyKey, copy);
            SessionState.SetString(LoadedStampKey, stamp);
            try
            {
                return new NativeExports(library);
            }
            catch (Exception error) when (ToolCall.IsFailure(error))
            {
                // Its server may be running from before these scripts came, and would wait for a domain for ever.
                NativeExports.StopAnyVersion(library);
                throw;
            }
        }

        public static List<string> ScriptingRoots()
        {
            var roots = new List<string> { EditorApplication.applicationContentsPath };
            // From 6000.3, and on macOS another folder.
            PropertyInfo? scripting = typeof(EditorApplication).GetProperty("applicationScriptingPath", BindingFlags.Static | BindingFlags.NonPublic | BindingFlags.Public);
            if (scripting?.GetValue(null) is string root) roots.Insert(0, root);
            return roots;
        }
    }
}
