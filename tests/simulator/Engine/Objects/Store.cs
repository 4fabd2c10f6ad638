#nullable enable
using System.Runtime.CompilerServices;

namespace Simulator;

/// <summary>Every Unity object, by id. An object's state is its own [Saved] and [Native] fields.</summary>
static class Store
{
    [Serializable]
    sealed class Ids
    {
        public int Last = -1000;
    }

    /// <summary>Destroyed objects stay, so that Undo revives the instance that others still refer to.</summary>
    static readonly Dictionary<int, Object> known = [];
    static readonly Dictionary<int, Object> living = [];

    /// <summary>
    /// Ids are negative and even, but only that each finds its object is assumed. Self-check: HierarchyChecks.Finding
    /// </summary>
    public static T Add<T>(T created)
        where T : Object
    {
        MainThread.Check("The constructor of a Unity object");
        created.id = Kept<Ids>.Value.Last -= 2;
        created.alive = true;
        known[created.id] = living[created.id] = created;
        return created;
    }

    public static void Remove(Object destroyed)
    {
        destroyed.alive = false;
        living.Remove(destroyed.id);
    }

    public static Object? Find(int id) => MainThread.Checked(living).TryGetValue(id, out var found) ? found : null;

    public static List<Object> All(Type type)
    {
        var found = new List<Object>();
        foreach (var candidate in MainThread.Checked(living).Values)
            if (type.IsInstanceOfType(candidate))
                found.Add(candidate);
        return found;
    }

    /// <summary>The gate of every member that Unity implements natively.</summary>
    public static T Live<T>(T target, [CallerMemberName] string member = "")
        where T : Object
    {
        MainThread.Check(member);
        if (target.alive)
            return target;
        var type = target.GetType().Name;
        throw target.id == 0 && target is Component
            ? new MissingComponentException($"{member} was used on a {type} that is attached to nothing.")
            : new MissingReferenceException($"{member} was used on a {type} that has been destroyed.");
    }

    /// <summary>An instance that equals null until it is added or revived.</summary>
    public static Object Construct(Type type) =>
        (Object)(
            type.GetConstructor(Layout.Declared, null, [typeof(Blank)], null)?.Invoke([default(Blank)])
            ?? Restore.Construct(type)
        );

    public static Object Resolve(Reference reference)
    {
        if (known.TryGetValue(reference.Id, out var target))
            return target;
        target =
            TypeNames.FindScript(reference.TypeName) is { IsAbstract: false } type && Layout.IsUnityObject(type)
                ? Construct(type)
                : new MissingScript { TypeName = reference.TypeName };
        target.id = reference.Id;
        return known[target.id] = target;
    }

    public static Record Snapshot(IEnumerable<Object> objects)
    {
        var snapshot = new Record();
        foreach (var source in objects)
        {
            var record = source is MissingScript missing ? missing.Snapshot() : Capture.Everything(source);
            record.TypeName = TypeNames.Of(source);
            snapshot[source.id.ToString(System.Globalization.CultureInfo.InvariantCulture)] = record;
        }
        return snapshot;
    }

    /// <summary>Brings back the objects of a snapshot under their old ids.</summary>
    public static List<Object> Revive(Record snapshot)
    {
        var revived = new List<Object>();
        foreach (var entry in snapshot)
        {
            var record = (Record)entry.Value!;
            var target = Resolve(
                new Reference(int.Parse(entry.Key, System.Globalization.CultureInfo.InvariantCulture), record.TypeName!)
            );
            if (target is MissingScript missing)
                missing.Fields = record;
            Restore.Into(target, record);
            target.alive = true;
            revived.Add(living[target.id] = target);
        }
        return revived;
    }
}
