using System.Text.RegularExpressions;

namespace UnityEditor;

static class ScriptingDefines
{
    /// <summary>Player Settings' Scripting Define Symbols. They reach the compiler unchecked (assumed).</summary>
    public static string[] OfProject()
    {
        const string Settings = "ProjectSettings/ProjectSettings.asset";
        string listed = File.Exists(Settings) ? Regex.Match(File.ReadAllText(Settings), @"scriptingDefineSymbols:\s+Standalone: (.*)").Groups[1].Value : "";
        return listed.Trim().Split([';', ',', ' '], StringSplitOptions.RemoveEmptyEntries);
    }
}
