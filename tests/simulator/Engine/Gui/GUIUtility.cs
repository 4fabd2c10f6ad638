namespace UnityEngine;

public partial class GUIUtility
{
    /// <summary>Only stored: no control here takes the keyboard.</summary>
    public static int keyboardControl { get; set; }
}
