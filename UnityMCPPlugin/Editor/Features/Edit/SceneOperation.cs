#nullable enable
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEngine;

// The binder fills these fields.
#pragma warning disable CS0649

namespace UnityMCP.Features.Edit
{
    using UnityMCP.Core;
    using UnityMCP.Objects;

    // Spelled as callers write them. From new_scene on, Undo cannot take them back, and those of them before
    // save_assets do not work in Play mode.
    enum SceneVerb
    {
        [AlsoCalled("instantiate")]
        create,
        duplicate,

        [AlsoCalled("rename", "move")]
        set,

        [AlsoCalled("destroy")]
        delete,
        add_component,
        remove_component,
        material,
        create_asset,
        revert_overrides,
        select,
        new_scene,
        open_scene,
        save_scene,
        save_prefab,
        apply_overrides,
        remove_missing_scripts,
        save_assets,
        add_tag,
        add_layer,
        menu,
        undo,
        redo,
    }

    /// <summary>
    /// One entry in edit_scene's list. All verbs share one shape, because schemas cannot have alternatives.
    /// </summary>
    sealed class SceneOperation
    {
        const string Placing =
            "name parent position rotation scale active tag layer material component properties components";

        static readonly FieldInfo[] AllFields = typeof(SceneOperation).GetFields();

        /// <summary>The fields that each verb reads. Those before the bar are required.</summary>
        static readonly Dictionary<SceneVerb, string> Grammar = new Dictionary<SceneVerb, string>
        {
            [SceneVerb.create] = $"| as primitive prefab {Placing}",
            [SceneVerb.duplicate] = $"target | as {Placing}",
            [SceneVerb.set] = $"target | as {Placing}",
            [SceneVerb.delete] = "target |",
            [SceneVerb.add_component] = "target component | as properties",
            [SceneVerb.remove_component] = "target | component",
            [SceneVerb.material] = "| as name path shader properties target",
            [SceneVerb.create_asset] = "type path | as properties",
            [SceneVerb.revert_overrides] = "target | component property",
            [SceneVerb.select] = "target |",
            [SceneVerb.new_scene] = "| additive discardUnsaved",
            [SceneVerb.open_scene] = "path | additive discardUnsaved",
            [SceneVerb.save_scene] = "| target path overwrite",
            [SceneVerb.save_prefab] = "target path | as overwrite",
            [SceneVerb.apply_overrides] = "target |",
            [SceneVerb.remove_missing_scripts] = "target |",
            [SceneVerb.save_assets] = "| target",
            [SceneVerb.add_tag] = "name |",
            [SceneVerb.add_layer] = "name | layer",
            [SceneVerb.menu] = "path |",
            [SceneVerb.undo] = "|",
            [SceneVerb.redo] = "|",
        };

        public SceneVerb? op;

        [Description("Name, path, id, asset path or $label")]
        [AlsoCalled("objectName", "id")]
        public string? target;

        [Description("A label, which later operations write as $label")]
        public string? @as;
        public string? name;

        [Description("Empty for the root")]
        public string? parent;
        public PrimitiveType? primitive;

        [Description("Asset path")]
        public string? prefab;

        [Description("Local [x,y,z], as are rotation (degrees) and scale")]
        [AlsoCalled("localPosition")]
        public float[]? position;

        [AlsoCalled("localRotation", "localEulerAngles")]
        public float[]? rotation;

        [AlsoCalled("localScale")]
        public float[]? scale;
        public bool? active;

        [Description("add_tag makes a new one")]
        public string? tag;
        public string? layer;

        [Description("One to assign")]
        public string? material;

        [Description("Type name; create adds it")]
        public string? component;

        [Description(
            "JSON for the component, material or asset, such as "
                + "{\"mass\":2,\"color\":\"#FF0000\",\"door\":\"$label\",\"items[0].size\":[1,2]}"
        )]
        [AlsoCalled("fields")]
        public object? properties;

        [Description("JSON: properties by type name")]
        public object? components;

        [Description("For revert_overrides")]
        public string? property;

        [Description("ScriptableObject class")]
        public string? type;

        [Description("Asset or menu path")]
        public string? path;
        public string? shader;
        public bool? additive;
        public bool? discardUnsaved;
        public bool? overwrite;

        public SceneVerb Verb => op!.Value;

        public bool IsOutsideUndo => Verb >= SceneVerb.new_scene;

        /// <summary>The object that it changes, if it is one that can also change a prefab asset.</summary>
        public string? Subject =>
            Verb == SceneVerb.create ? parent
            : Verb is < SceneVerb.select or SceneVerb.remove_missing_scripts ? target
            : null;

        public Fields Properties => (Fields?)properties ?? new Fields();

        /// <summary>The types in `components`, in the order given, each with its properties.</summary>
        public IEnumerable<(string Type, Fields Properties)> Components =>
            components switch
            {
                null => Enumerable.Empty<(string, Fields)>(),
                Fields byType when byType.Values.All(values => values is null or Fields) => byType.Select(entry =>
                    (entry.Key, (Fields?)entry.Value ?? new Fields())
                ),
                List<object?> names when names.All(entry => entry is string) => names.Select(entry =>
                    ((string)entry!, new Fields())
                ),
                _ => throw new McpRefusal(
                    "`components` is JSON such as {\"Rigidbody\":{\"mass\":2},\"BoxCollider\":{}}, or a list "
                        + "of type names."
                ),
            };

        /// <summary>Those of `component` and `components`.</summary>
        public IEnumerable<string> ComponentNames =>
            Components.Select(entry => entry.Type).Append(component).OfType<string>();

        /// <summary>
        /// Takes other ways of saying the same: a field that is empty for one left out, a field's near namesake, one
        /// number for a scale, and a quaternion for a rotation.
        /// </summary>
        public void Tidy()
        {
            string read = op == null ? "" : $" {Grammar[Verb]} ";
            foreach (FieldInfo field in AllFields)
            {
                object? value = field.GetValue(this);
                bool saysNothing = value is "" or false or ICollection { Count: 0 },
                    isMeant = read.Contains($" {field.Name} ") && (value is false || field.Name == nameof(parent));
                if (saysNothing && !isMeant)
                    field.SetValue(this, null);
            }
            void Take(ref string? given, string givenAs, ref string? meant, string meantAs)
            {
                if (meant == null && read.Contains($" {meantAs} ") && !read.Contains($" {givenAs} "))
                    (meant, given) = (given, null);
            }
            Take(ref type, nameof(type), ref component, nameof(component));
            Take(ref component, nameof(component), ref type, nameof(type));
            // To save_scene and save_prefab, a name might as well be that of the new file.
            if (op is not (SceneVerb.save_scene or SceneVerb.save_prefab))
                Take(ref name, nameof(name), ref target, nameof(target));
            if (op == SceneVerb.open_scene)
            {
                Take(ref name, nameof(name), ref path, nameof(path));
                Take(ref target, nameof(target), ref path, nameof(path));
            }
            if (op == SceneVerb.add_tag && name == null)
                (name, tag) = (tag, null);
            if (op == SceneVerb.add_layer && name == null && !int.TryParse(layer, out _))
                (name, layer) = (layer, null);
            if (scale is { Length: 1 })
                scale = new[] { scale[0], scale[0], scale[0] };
            if (rotation is { Length: 4 })
            {
                Vector3 angles = new Quaternion(rotation[0], rotation[1], rotation[2], rotation[3]).eulerAngles;
                rotation = new[] { angles.x, angles.y, angles.z };
            }
        }

        /// <summary>
        /// Refuses what is wrong whatever the scene holds. A value that the verb would not read is an error, never
        /// ignored.
        /// </summary>
        public void Check()
        {
            if (op == null)
                throw new McpRefusal("`op` is required.");
            string[] parts = Grammar[Verb].Split('|');
            foreach (FieldInfo field in AllFields)
            {
                string word = $" {field.Name} ";
                bool isRequired = $" {parts[0]}".Contains(word),
                    isGiven = field.GetValue(this) != null;
                if (isRequired && !isGiven)
                    throw new McpRefusal($"`{field.Name}` is required.");
                if (isGiven && !isRequired && field.Name != nameof(op) && !$"{parts[1]} ".Contains(word))
                    throw new McpRefusal(
                        $"`{field.Name}` does not apply. The fields here are: op "
                            + $"{string.Concat(parts).Replace("  ", " ").Trim()}."
                    );
            }
            if (new[] { position, rotation, scale }.Any(vector => vector != null && vector.Length != 3))
                throw new McpRefusal("position, rotation and scale take three numbers.");
            if (properties is not (null or Fields))
                throw new McpRefusal("`properties` must be a JSON object.");
            if (primitive != null && prefab != null)
                throw new McpRefusal("Give `primitive` or `prefab`, not both.");
            if (Verb == SceneVerb.material && name == null && path == null)
                throw new McpRefusal("`name` or `path` is required.");
            if (Verb is SceneVerb.add_tag or SceneVerb.add_layer && (name == "" || name != name!.Trim()))
                throw new McpRefusal("`name` cannot be blank, or start or end with a space.");
            foreach (string typeName in ComponentNames)
                SceneNames.ComponentTypes(typeName);
            if (type != null)
                NewAssets.TypeNamed(type);
            if (Verb == SceneVerb.material)
                path ??= AssetPaths.OfMaterial(name!);
            if (Verb == SceneVerb.open_scene && !AssetPaths.LooksLikeOne(path!))
                path = AssetPaths.FindScene(path!);
            if (path != null && Verb != SceneVerb.menu)
                path = AssetPaths.Checked(
                    path,
                    Verb == SceneVerb.material ? ".mat"
                        : Verb == SceneVerb.create_asset ? ".asset"
                        : Verb == SceneVerb.save_prefab ? ".prefab"
                        : ".unity",
                    isForWriting: Verb != SceneVerb.open_scene
                );
        }
    }
}
