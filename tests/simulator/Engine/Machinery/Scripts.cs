#nullable enable
namespace Simulator;

/// <summary>Sends messages such as OnEnable. Outside Play mode only ScriptableObjects get them (assumed).</summary>
static class Scripts
{
    public static void Send(Object target, string message)
    {
        if (target is ScriptableObject && Method(target.GetType(), message) is { } method) Guarded.Invoke(method, target);
    }

    public static void SendToAll(List<Object> targets, string message)
    {
        foreach (var target in targets)
            if (target.alive) Send(target, message);
    }

    public static MethodInfo? Method(Type? type, string name) =>
        type is null ? null : type.GetMethod(name, Layout.Declared, null, Type.EmptyTypes, null) ?? Method(type.BaseType, name);
}
