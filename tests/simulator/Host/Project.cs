using System.Collections.Generic;
using System.IO;
using System.Json;
using System.Linq;

namespace Simulator;

/// <summary>The project on disk, which is the working directory.</summary>
static class Project
{
    public static void Open(string path)
    {
        Directory.CreateDirectory(path);
        Directory.SetCurrentDirectory(path);
        foreach (var folder in new[] { "Library/ScriptAssemblies", "Logs", "ProjectSettings", "Temp", "UserSettings" }) Directory.CreateDirectory(folder);
        var template = $"{Installation.Root}/NewProject/";
        foreach (var file in Directory.GetFiles(template, "*", SearchOption.AllDirectories))
            CreateIfMissing(file.Substring(template.Length), File.ReadAllText(file));
        CreateIfMissing("ProjectSettings/ProjectVersion.txt", $"m_EditorVersion: {Installation.Release}\n");
    }

    /// <summary>Embedded and `file:` packages by name. There is no registry.</summary>
    public static Dictionary<string, (string Folder, string Version)> Packages()
    {
        var manifest = ReadJson("Packages/manifest.json");
        var local = (manifest.TryGetValue("dependencies", out var listed) ? ((JsonObject)listed).Values : [])
            .Select(source => (string)source).Where(source => source.StartsWith("file:"))
            .Select(source => Path.GetFullPath(Path.Combine("Packages", source.Substring("file:".Length))))
            .Select(folder => folder.Replace(Directory.GetCurrentDirectory() + "/", "").TrimEnd('/'));
        var packages = new Dictionary<string, (string, string)>();
        foreach (var folder in local.Concat(Directory.GetDirectories("Packages").Where(folder => File.Exists($"{folder}/package.json"))))
        {
            var package = ReadJson($"{folder}/package.json");
            packages[package["name"]] = (folder, package["version"]);
        }
        return packages;
    }

    public static JsonObject ReadJson(string path) => (JsonObject)JsonValue.Parse(File.ReadAllText(path));

    static void CreateIfMissing(string path, string text)
    {
        if (File.Exists(path)) return;
        Directory.CreateDirectory(Path.GetDirectoryName(path));
        File.WriteAllText(path, text);
    }
}
