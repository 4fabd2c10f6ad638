#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Reflection.Metadata;
using System.Reflection.Metadata.Ecma335;
using System.Reflection.PortableExecutable;
using System.Text;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.Emit;
using Microsoft.CodeAnalysis.Text;

/// <summary>Compiles snippets against one domain's references, which it keeps bound between them.</summary>
sealed class SnippetCompiler
{
    // Roslyn keeps its bound references only while the assembly's name stays the same, and Unity needs a new name for
    // each snippet. So all are compiled under this one, which is as long as theirs, and renamed in the image.
    const string StandInName = "McpSnippet_################";
    const int MaxErrors = 200;
    const int MaxHints = 5;

    static readonly EmitOptions Emitting = new(debugInformationFormat: DebugInformationFormat.PortablePdb);
    static readonly CSharpCompilationOptions Options =
        new(OutputKind.DynamicallyLinkedLibrary, allowUnsafe: true, warningLevel: 0, concurrentBuild: false,
            assemblyIdentityComparer: DesktopAssemblyIdentityComparer.Default);

    Dictionary<(string Path, long Size, DateTime Time), MetadataReference> references = new();
    CSharpParseOptions parsing = new(LanguageVersion.Latest, DocumentationMode.None);
    CSharpCompilation empty = CSharpCompilation.Create(StandInName, options: Options);

    public PublicNames Names => new(empty);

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
        CSharpCompilation compilation = empty.AddSyntaxTrees(tree);
        EmitResult result = compilation.Emit(image, symbols, options: Emitting);
        if (result.Success) return new[] { Rename(ForbidInlining(image.ToArray()), name), symbols.ToArray() };
        var errors = result.Diagnostics.Where(diagnostic => diagnostic.Severity == DiagnosticSeverity.Error).Take(MaxErrors);
        var lines = errors.Select((error, index) => error + (index < MaxHints ? NameHints.For(error, compilation.GetSemanticModel(tree), Names) : ""));
        return new[] { Encoding.UTF8.GetBytes(string.Join('\n', lines)) };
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
