namespace UnityEditorInternal;

public partial class InternalEditorUtility
{
    /// <summary>The simulated Editor is always in the background.</summary>
    public static bool isApplicationActive => MainThread.Checked(false);
}
