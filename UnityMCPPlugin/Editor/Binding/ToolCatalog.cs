#nullable enable
using System;
using System.Collections.Generic;
using System.Reflection;
using UnityEditor;

namespace UnityMCP
{
    /// <summary>Every <see cref="McpToolAttribute"/> method in this domain. A faulty one is skipped, and reported.</summary>
    sealed class ToolCatalog
    {
        readonly Dictionary<string, ToolMethod> byName = new Dictionary<string, ToolMethod>();
        readonly List<ToolMethod> tools = new List<ToolMethod>();
        readonly List<string> skipped = new List<string>();

        public ToolCatalog()
        {
            foreach (MethodInfo method in TypeCache.GetMethodsWithAttribute<McpToolAttribute>())
            {
                try
                {
                    tools.Add(new ToolMethod(method));
                }
                catch (Exception error) when (ToolCall.IsFailure(error))
                {
                    Skip(method, error.Message);
                }
            }
            // TypeCache's order is undefined, and clients want a stable list.
            tools.Sort((a, b) => a.IsBuiltIn != b.IsBuiltIn ? (a.IsBuiltIn ? -1 : 1) : string.CompareOrdinal(a.Name, b.Name));
            for (int i = 0; i < tools.Count; i++)
            {
                ToolMethod tool = tools[i];
                if (tool.IsBuiltIn) byName[tool.Name] = tool;
                else if (byName.ContainsKey(tool.Name)) Skip(tool.Method, $"`{tool.Name}` is the name of a built-in tool. Rename it.");
                // Running either of two namesakes would be a guess.
                else if (IsNamesake(i - 1, tool) || IsNamesake(i + 1, tool)) Skip(tool.Method, $"another method is named `{tool.Name}` too. Rename one.");
                else byName[tool.Name] = tool;
            }
        }

        public ToolMethod Find(string name) =>
            byName.TryGetValue(name, out ToolMethod tool) ? tool : throw new McpRefusal($"A reload removed the tool `{name}`. See list_project_tools.");

        /// <summary>As native/src/catalog.rs reads it.</summary>
        public Fields Describe()
        {
            List<Fields> builtIn = new List<Fields>(), project = new List<Fields>();
            foreach (ToolMethod tool in tools)
                if (byName.TryGetValue(tool.Name, out ToolMethod kept) && kept == tool) (tool.IsBuiltIn ? builtIn : project).Add(tool.Description);
            return new Fields { ["builtIn"] = builtIn, ["project"] = project, ["skipped"] = skipped };
        }

        bool IsNamesake(int index, ToolMethod tool) => index >= 0 && index < tools.Count && tools[index].Name == tool.Name;

        void Skip(MethodInfo method, string reason) => skipped.Add($"[McpTool] {method.DeclaringType?.FullName}.{method.Name} was skipped: {reason}");
    }
}
