// The resident compiler. The native library builds this file with Unity's own csc and runs it on Unity's own .NET.
//
// A message is a 32-bit count of parts, each a 32-bit length and that many bytes. An empty one says "ready".
//   context, defines, references  ->  nothing                    (one name or path per line)
//   compile, name, source         ->  image, symbols | errors    (errors as csc prints them)
// It exits when its input closes, so it never outlives the Editor.
#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Reflection.Metadata;
using System.Reflection.Metadata.Ecma335;
using System.Reflection.PortableExecutable;
using System.Runtime.Loader;
using System.Text;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.Emit;
using Microsoft.CodeAnalysis.Text;

static class Program
{
    static void Main(string[] arguments)
    {
        AssemblyLoadContext.Default.Resolving += (context, name) =>
        {
            string path = Path.Combine(arguments[0], name.Name + ".dll");
            return File.Exists(path) ? context.LoadFromAssemblyPath(path) : null;
        };
        Serve();
    }

    // Apart from Main, so that no Roslyn type is needed before the resolver is in place.
    static void Serve()
    {
        var input = new BinaryReader(new BufferedStream(Console.OpenStandardInput()));
        var output = new BinaryWriter(new BufferedStream(Console.OpenStandardOutput(), 1 << 16));
        var compiler = new SnippetCompiler();
        byte[][] answer = Array.Empty<byte[]>();
        while (true)
        {
            output.Write(answer.Length);
            foreach (byte[] part in answer)
            {
                output.Write(part.Length);
                output.Write(part);
            }
            output.Flush();

            byte[] count = input.ReadBytes(4);
            if (count.Length < 4) return;
            var request = new string[BitConverter.ToInt32(count)];
            for (int i = 0; i < request.Length; i++) request[i] = Encoding.UTF8.GetString(input.ReadBytes(input.ReadInt32()));
            answer = request[0] == "context" ? compiler.SetContext(Lines(request[1]), Lines(request[2])) : compiler.Compile(request[1], request[2]);
        }
    }

    static string[] Lines(string text) => text.Split('\n', StringSplitOptions.RemoveEmptyEntries);
}

sealed class SnippetCompiler
{
    // Roslyn keeps its bound references only while the assembly's name stays the same, and Unity needs a new name for
    // each snippet. So all are compiled under this one, which is as long as theirs, and renamed in the image.
    const string StandInName = "McpSnippet_################";
    const int MaxErrors = 200;

    static readonly EmitOptions Emitting = new(debugInformationFormat: DebugInformationFormat.PortablePdb);
    static readonly CSharpCompilationOptions Options =
        new(OutputKind.DynamicallyLinkedLibrary, allowUnsafe: true, warningLevel: 0, concurrentBuild: false,
            assemblyIdentityComparer: DesktopAssemblyIdentityComparer.Default);

    Dictionary<(string Path, long Size, DateTime Time), MetadataReference> references = new();
    CSharpParseOptions parsing = new(LanguageVersion.Latest, DocumentationMode.None);
    CSharpCompilation empty = CSharpCompilation.Create(StandInName, options: Options);

    public byte[][] SetContext(string[] defines, string[] paths)
    {
        var current = new Dictionary<(string Path, long Size, DateTime Time), MetadataReference>();
        foreach (var file in paths.Select(path => new FileInfo(path)).Where(file => file.Exists))
        {
            var key = (file.FullName, file.Length, file.LastWriteTimeUtc);
            if ((references.GetValueOrDefault(key) ?? Read(file)) is { } reference) current[key] = reference;
        }
        if (!current.Keys.SequenceEqual(references.Keys))
        {
            CSharpCompilation earlier = empty;
            empty = CSharpCompilation.Create(StandInName, references: current.Values, options: Options);
            // Binding while the earlier compilation lives lets Roslyn reuse the symbols of unchanged assemblies.
            GC.KeepAlive(empty.Assembly);
            GC.KeepAlive(earlier);
        }
        references = current;
        parsing = parsing.WithPreprocessorSymbols(defines);
        return Array.Empty<byte[]>();
    }

    public byte[][] Compile(string name, string source)
    {
        SyntaxTree tree = CSharpSyntaxTree.ParseText(SourceText.From(source, Encoding.UTF8), parsing, "source.cs");
        using MemoryStream image = new(), symbols = new();
        EmitResult result = empty.AddSyntaxTrees(tree).Emit(image, symbols, options: Emitting);
        if (result.Success) return new[] { Rename(ForbidInlining(image.ToArray()), name), symbols.ToArray() };
        var errors = result.Diagnostics.Where(diagnostic => diagnostic.Severity == DiagnosticSeverity.Error).Take(MaxErrors);
        return new[] { Encoding.UTF8.GetBytes(string.Join('\n', errors)) };
    }

    // Only the metadata is kept and the file is closed, so Unity can overwrite it.
    static MetadataReference? Read(FileInfo file)
    {
        try
        {
            using var stream = file.Open(FileMode.Open, FileAccess.Read, FileShare.ReadWrite | FileShare.Delete);
            var module = ModuleMetadata.CreateFromStream(stream, PEStreamOptions.PrefetchMetadata);
            return AssemblyMetadata.Create(module).GetReference(filePath: file.FullName);
        }
        catch (Exception error) when (error is IOException or BadImageFormatException or UnauthorizedAccessException)
        {
            // One file that Unity is rewriting must not fail every snippet. Those that need it get a compile error.
            return null;
        }
    }

    // Mono inlines small methods even in a debug build, and an exception in one would get its caller's line.
    static byte[] ForbidInlining(byte[] image)
    {
        const int ImplFlagsColumn = 4;
        using var file = new PEReader(new MemoryStream(image));
        MetadataReader metadata = file.GetMetadataReader();
        int table = file.PEHeaders.MetadataStartOffset + metadata.GetTableMetadataOffset(TableIndex.MethodDef);
        for (int row = 0; row < metadata.GetTableRowCount(TableIndex.MethodDef); row++)
            image[table + row * metadata.GetTableRowSize(TableIndex.MethodDef) + ImplFlagsColumn] |= (byte)MethodImplAttributes.NoInlining;
        return image;
    }

    static byte[] Rename(byte[] image, string name)
    {
        byte[] standIn = Encoding.ASCII.GetBytes(StandInName);
        Span<byte> rest = image;
        for (int at; (at = rest.IndexOf(standIn)) >= 0; rest = rest[(at + standIn.Length)..]) Encoding.ASCII.GetBytes(name, rest.Slice(at, standIn.Length));
        return image;
    }
}
