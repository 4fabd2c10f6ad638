namespace UnityEditorInternal;

public partial class InternalEditorUtility
{
    /// <summary>A new project's tags (assumed). None can be added here.</summary>
    public static string[] tags => [.. MainThread.Checked(GameObject.Tags)];
}
