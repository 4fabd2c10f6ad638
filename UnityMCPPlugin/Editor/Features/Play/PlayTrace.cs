#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;
using UnityEngine;

namespace UnityMCP.Features.Play
{
    using UnityMCP.Core;
    using UnityMCP.Features.Patch;

    /// <summary>One item of play_test's `trace`. The fields are spelled as callers write them.</summary>
    sealed class TracePoint
    {
        public string file = "";
        public int line = 0;

        [Description("C# condition")]
        public string when = "";
    }

    /// <summary>Gathers the variables at the traced lines, which a patch reports.</summary>
    sealed class PlayTrace : IDisposable
    {
        const int MaxPoints = 10,
            MaxHitsEach = 20;

        readonly ToolCall call;
        readonly TracePoint[] points;
        readonly Func<object?, object?> read;
        readonly int[] counts;
        bool isSet;
        bool isReading;

        /// <exception cref="McpRefusal">The points cannot work.</exception>
        public PlayTrace(ToolCall call, TracePoint[] points, Func<object?, object?> read)
        {
            (this.call, this.points, this.read, counts) = (call, points, read, new int[points.Length]);
            if (points.Length > MaxPoints || points.Any(point => point.file == "" || point.line < 1))
                throw new McpRefusal($"`trace` takes up to {MaxPoints} items, each with a `file` and a `line`.");
        }

        public List<object?> Hits { get; } = new List<object?>();

        public IEnumerable<string> Notes =>
            points
                .Select((point, index) => (point, count: counts[index]))
                .Where(one => isSet && one.count is 0 or > MaxHitsEach)
                .Select(one =>
                    $"{one.point.file}:{one.point.line} had {one.count} hits on the main thread"
                    + (
                        one.count == 0
                            ? ". Tracing began after the first scene's Awake and OnEnable."
                            : $", and `trace` has the first {MaxHitsEach}. Narrow it with `when`."
                    )
                );

        /// <summary>Returns notes on what the trace will miss.</summary>
        /// <exception cref="ToolFailed">The lines cannot be traced.</exception>
        public async Task<IEnumerable<string>> Begin()
        {
            if (points.Length == 0)
                return Enumerable.Empty<string>();
            var result = new Fields();
            List<object?> wanted = points
                .Select(
                    (point, index) =>
                        (object?)
                            new Fields
                            {
                                ["Key"] = Key(index),
                                ["File"] = point.file,
                                ["Line"] = point.line,
                                ["When"] = point.when,
                            }
                )
                .ToList();
            if (!await HotReload.Patch(call, wanted, result))
                throw new ToolFailed($"`trace` could not be set. {result["notPatched"]}");
            isSet = true;
            foreach (int index in Enumerable.Range(0, points.Length))
                AppDomain.CurrentDomain.SetData(Key(index), new Action<object?[]>(values => Hit(index, values)));
            return (result["keepsOldCode"] as List<string> ?? new List<string>()).Select(old => "Not traced: " + old);
        }

        /// <summary>A traced line with nobody to report to does nothing, and the next patch removes it.</summary>
        public void Dispose()
        {
            for (int index = 0; index < points.Length; index++)
                AppDomain.CurrentDomain.SetData(Key(index), null);
        }

        string Key(int index) => $"UnityMCP.Trace.{(uint)call.Id.GetHashCode()}.{index}";

        void Hit(int index, object?[] namesAndValues)
        {
            // Reading a value may call a traced property.
            if (!call.IsOnMainThread || isReading || ++counts[index] > MaxHitsEach)
                return;
            isReading = true;
            try
            {
                var variables = new Fields();
                for (int at = 0; at < namesAndValues.Length; at += 2)
                    variables[(string)namesAndValues[at]!] = read(namesAndValues[at + 1]);
                TracePoint point = points[index];
                Hits.Add(
                    new Fields
                    {
                        ["at"] = $"{point.file}:{point.line}",
                        ["frame"] = Time.frameCount,
                        ["variables"] = variables,
                    }
                );
            }
            finally
            {
                isReading = false;
            }
        }
    }
}
