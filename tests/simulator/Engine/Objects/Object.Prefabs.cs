namespace UnityEngine;

public partial class Object
{
    /// <summary>For a part of a prefab instance, the part of the asset that it comes from.</summary>
    [Native]
    internal Object prefabSource;

    /// <summary>In a prefab's loaded contents, the part of the asset that has the same id in the file.</summary>
    [Native]
    internal Object loadedFrom;

    /// <summary>For the same, its values as Unity last recorded them. Only these reach the scene's file.</summary>
    [Native]
    internal byte[] recordedValues;

    internal void RecordOverrides()
    {
        if (prefabSource != null)
            recordedValues = Codec.Encode(Capture.Values(this));
    }
}
