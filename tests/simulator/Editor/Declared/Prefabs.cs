namespace UnityEditor
{
    public enum PrefabUnpackMode
    {
        OutermostRoot = 0,
    }

    public sealed partial class PrefabUtility
    {
        public static List<SceneManagement.ObjectOverride> GetObjectOverrides(
            GameObject prefabInstance,
            bool includeDefaultOverrides = false
        ) => throw Declared.Only();

        public static void UnpackPrefabInstance(
            GameObject instanceRoot,
            PrefabUnpackMode unpackMode,
            InteractionMode action
        ) => throw Declared.Only();
    }
}

namespace UnityEditor.SceneManagement
{
    public partial class ObjectOverride
    {
        public Object instanceObject => throw Declared.Only();
    }
}
