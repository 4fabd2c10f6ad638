namespace UnityEngine;

[AttributeUsage(AttributeTargets.Field)]
public sealed class SerializeField : Attribute;

[AttributeUsage(AttributeTargets.Field)]
public sealed class SerializeReference : Attribute;

public sealed class HideInInspector : Attribute;

public interface ISerializationCallbackReceiver
{
    void OnBeforeSerialize();
    void OnAfterDeserialize();
}
