#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEditor;
using UnityEngine;
using Object = UnityEngine.Object;

namespace UnityMCP.Objects
{
    /// <summary>Runs C# setters under Undo, and refuses one whose effect Unity would neither save nor undo.</summary>
    sealed class MemberWriter
    {
        readonly Object target;
        readonly EditTargets targets;
        readonly List<(Assignment, MemberInfo)> clamped = new List<(Assignment, MemberInfo)>();

        public MemberWriter(Object target, EditTargets targets)
        {
            this.target = target;
            this.targets = targets;
            Values = new MemberValues(target, targets);
        }

        public MemberValues Values { get; }

        /// <param name="member">The target's own member, through which the plan's places are reached.</param>
        public void Carry(List<Assignment> plan, MemberInfo member)
        {
            foreach (Assignment step in plan)
            {
                UnderUndo(member, () => SetAndCheck(step, member));
                if (!step.IsInEffect)
                    clamped.Add((step, member));
            }
        }

        /// <summary>A slider's `value` is held to its `maxValue`, which may have come later in the list.</summary>
        public void RetryClamped()
        {
            foreach ((Assignment step, MemberInfo member) in clamped)
                UnderUndo(member, () => step.Place.Set(step.Value));
        }

        void UnderUndo(MemberInfo member, Action change)
        {
            Object[] reached = SetterReach.Of(target, MemberNames.IsUnitys(member), Values.Named);
            if (!MemberNames.IsUnitys(member) && !EditorApplication.isPlaying)
            {
                targets.HasRunProjectsSetter = true;
                OpenScenes.Listed().ForEach(UnseenChanges.Suspect);
            }
            Undo.RecordObjects(reached, "Set " + member.Name);
            try
            {
                change();
            }
            finally
            {
                foreach (Object part in reached)
                    if (part != null && PrefabUtility.IsPartOfPrefabInstance(part))
                        PrefabUtility.RecordPrefabInstancePropertyModifications(part);
                Undo.FlushUndoRecordObjects();
            }
        }

        void SetAndCheck(Assignment step, MemberInfo member)
        {
            // Nothing of a running game is saved, and a velocity is then as good a thing to set as a mass.
            if (EditorApplication.isPlaying && !targets.IsAsset(target))
            {
                step.Place.Set(step.Value);
                return;
            }
            object? old = step.Place.Get(),
                oldShown = MemberValues.Show(old);
            using var before = new SerializedObject(target);
            step.Place.Set(step.Value);
            using var after = new SerializedObject(target);
            List<SerializedProperty> changed = Changed(before, after);
            if (changed.Count > 0)
            {
                RefuseCopies(changed);
                EditorUtility.SetDirty(target);
            }
            else if (!JsonValues.Same(oldShown, MemberValues.Show(step.Place.Get())))
            {
                PutBack(step.Place, old, member);
                throw new McpRefusal(
                    $"It is not saved with this {target.GetType().Name}, so the value would be lost. Set it in Play "
                        + "mode, or set the property that it is worked out from."
                );
            }
            else if (step.Place.Obsolescence != "" && !step.IsInEffect)
                throw new McpRefusal($"It has no effect.{step.Place.Obsolescence}");
        }

        /// <summary>
        /// Some of Unity's values, such as a camera's aspect, follow something else until they are set.
        /// </summary>
        void PutBack(MemberPlace place, object? old, MemberInfo member)
        {
            place.Set(old);
            const BindingFlags AnyCase = BindingFlags.Instance | BindingFlags.Public | BindingFlags.IgnoreCase;
            if (MemberNames.IsUnitys(member))
                target
                    .GetType()
                    .GetMethod("Reset" + member.Name, AnyCase, null, Type.EmptyTypes, null)
                    ?.Invoke(target, null);
        }

        /// <summary>TextMeshPro's `outlineWidth`, for one, clones the font's material.</summary>
        void RefuseCopies(List<SerializedProperty> changed)
        {
            Object? copy = changed
                .Where(property => property.propertyType == SerializedPropertyType.ObjectReference)
                .Select(property => property.objectReferenceValue)
                .FirstOrDefault(held => held is Material && !targets.IsAsset(held) && !Values.Named.Contains(held));
            if (copy is null)
                return;
            throw new McpRefusal(
                $"Its setter works on a copy of a material, {copy.name}, which is no asset and which a prefab would "
                    + "lose. Make a material with that value, and assign it."
            );
        }

        static List<SerializedProperty> Changed(SerializedObject before, SerializedObject after)
        {
            var changed = new List<SerializedProperty>();
            SerializedProperty old = before.GetIterator(),
                now = after.GetIterator();
            for (bool enters = true; old.Next(enters) && now.Next(enters); enters = false)
                if (!SerializedProperty.DataEquals(old, now))
                    changed.Add(now.Copy());
            return changed;
        }
    }
}
