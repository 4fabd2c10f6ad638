namespace UnityEngine;

public partial class ScriptableObject : Object
{
    public static T CreateInstance<T>() where T : ScriptableObject => (T)CreateInstance(typeof(T));

    public static ScriptableObject CreateInstance(Type type)
    {
        var created = Store.Add((ScriptableObject)Store.Construct(type));
        Scripts.Send(created, "Awake");
        Scripts.Send(created, "OnEnable");
        return created;
    }
}
