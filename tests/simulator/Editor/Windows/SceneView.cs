namespace UnityEditor;

public partial class SceneView : EditorWindow
{
    [Native] Camera m_Camera;

    /// <summary>Null in batch mode, which opens no windows (assumed).</summary>
    public static SceneView lastActiveSceneView => (SceneView)Store.All(typeof(SceneView)).FirstOrDefault();

    public Camera camera => m_Camera;

    /// <summary>The camera is disabled, hidden and in no scene. Its pose and colour are assumed.</summary>
    void Awake()
    {
        m_Camera = EditorUtility.CreateGameObjectWithHideFlags("SceneCamera", HideFlags.HideAndDontSave, typeof(Camera)).GetComponent<Camera>();
        (m_Camera.enabled, m_Camera.backgroundColor) = (false, new Color(0.28f, 0.28f, 0.28f));
        m_Camera.transform.position = new Vector3(10, 8, -10);
        m_Camera.transform.LookAt(Vector3.zero);
    }

    void OnDestroy() => DestroyImmediate(m_Camera.gameObject);
}
