#nullable enable
namespace Simulator;

static class TypeNames
{
    static readonly Dictionary<Type, string> names = [];
    static readonly Dictionary<string, Type?> types = [];

    public static string Of(Object target) => target is MissingScript missing ? missing.TypeName : Of(target.GetType());

    public static string Of(Type type) =>
        names.TryGetValue(type, out var name) ? name : names[type] = $"{type.FullName}, {type.Assembly.GetName().Name}";

    /// <summary>Null when the script is gone.</summary>
    public static Type? Find(string name) =>
        types.TryGetValue(name, out var type) ? type : types[name] = Type.GetType(name, throwOnError: false);

    /// <summary>
    /// A component or asset refers to its script's file by GUID (`m_Script` in any saved scene), and so follows its
    /// class into another assembly. A [SerializeReference] value names its assembly, and does not.
    /// </summary>
    public static Type? FindScript(string name)
    {
        if (Find(name) is { } unmoved)
            return unmoved;
        var namesakes = AppDomain
            .CurrentDomain.GetAssemblies()
            .Select(assembly => assembly.GetType(name.Split(',')[0]))
            .Where(type => type != null && Layout.IsUnityObject(type))
            .ToList();
        return namesakes.Count == 1 ? namesakes[0] : null;
    }
}
