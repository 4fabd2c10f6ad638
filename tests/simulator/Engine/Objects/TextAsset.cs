namespace UnityEngine;

public partial class TextAsset : Object
{
    internal TextAsset() { }

    public string text => File.ReadAllText(Store.Live(this).sourceFile);
}
