#nullable enable
using System;
using System.Linq;
using System.Reflection;
using UnityEngine;

namespace UnityMCP.Features.Play
{
    /// <summary>Unity sends OnMouseDown and its kin for the real mouse only, which a test must not hide.</summary>
    static class MouseMessages
    {
        const BindingFlags Declared =
            BindingFlags.DeclaredOnly | BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

        static readonly string[] Names =
        {
            "OnMouseDown",
            "OnMouseUp",
            "OnMouseUpAsButton",
            "OnMouseDrag",
            "OnMouseEnter",
            "OnMouseOver",
            "OnMouseExit",
        };

        /// <summary>Null unless a script in the game waits for one.</summary>
        public static string? Note =>
            Resources
                .FindObjectsOfTypeAll<MonoBehaviour>()
                .Where(script => script.gameObject.activeInHierarchy)
                .Select(script => script.GetType())
                .Distinct()
                .Select(HandlerOf)
                .FirstOrDefault(handler => handler != null)
                is { } unheard
                ? $"{unheard} and other OnMouse messages do not hear a test's mouse. Use SendMessage in `setup`."
                : null;

        static string? HandlerOf(Type? type) =>
            type == null || type == typeof(MonoBehaviour) ? null
            : type.GetMethods(Declared).FirstOrDefault(method => Names.Contains(method.Name)) is { } handler
                ? $"{type.Name}.{handler.Name}"
            : HandlerOf(type.BaseType);
    }
}
