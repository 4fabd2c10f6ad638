#nullable enable
using System.Collections.Generic;
using System.Threading.Tasks;

namespace UnityMCP.Features.Compile
{
    using UnityMCP.Core;

    /// <summary>
    /// Derive from this to bring edited scripts into effect without Unity's compile, as hot reload does.
    /// </summary>
    abstract class CompileShortcut
    {
        /// <summary>Returns whether it did. Either way it may add to <paramref name="result"/>.</summary>
        /// <param name="changedAssets">Takes the other files that have changed, unless it is null.</param>
        public abstract Task<bool> Try(ToolCall call, Fields result, List<string>? changedAssets);

        /// <summary>After a success, imports those files, as a refresh would have.</summary>
        public abstract void ImportAssets(List<string> changedAssets);
    }
}
