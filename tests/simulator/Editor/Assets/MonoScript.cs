namespace UnityEditor;

/// <summary>
/// A class's script is the file under Assets that has its name. Each is made when first needed.
/// Assumed. Self-check: AssetChecks.Scripts
/// </summary>
public partial class MonoScript : TextAsset
{
    [Serializable]
    sealed class Made
    {
        public List<MonoScript> Scripts = [];
    }

    [Native]
    string typeName;

    MonoScript() { }

    public Type GetClass() => TypeNames.FindScript(Store.Live(this).typeName);

    public static MonoScript FromMonoBehaviour(MonoBehaviour behaviour) => Of(Store.Live(behaviour).GetType());

    public static MonoScript FromScriptableObject(ScriptableObject scriptableObject) =>
        Of(Store.Live(scriptableObject).GetType());

    internal static MonoScript Of(Type type)
    {
        var scripts = Kept<Made>.Value.Scripts;
        if (scripts.Find(script => TypeNames.FindScript(script.typeName) == type) is { } known)
            return known;
        var path = AssetFiles.GuidByPath.Keys.FirstOrDefault(file => Path.GetFileName(file) == $"{type.Name}.cs");
        scripts.Add(
            Store.Add(
                new MonoScript
                {
                    typeName = TypeNames.Of(type),
                    m_Name = type.Name,
                    sourceFile = path ?? "",
                }
            )
        );
        return scripts[scripts.Count - 1];
    }
}
