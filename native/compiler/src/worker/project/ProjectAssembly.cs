#nullable enable
using System;
using System.Collections.Generic;
using System.Collections.Immutable;
using System.IO;
using System.Linq;
using System.Threading.Tasks;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.Emit;

/// <summary>One assembly of the project. Nothing of it is read or parsed until someone asks.</summary>
sealed class ProjectAssembly
{
    const string ImageSuffix = ".ref.dll";

    public readonly string Name;

    /// <summary>What Unity's response file says.</summary>
    public readonly CSharpCommandLineArguments Arguments;
    public readonly UnityBuild Built;

    readonly ProjectModel model;
    readonly string responseFile;
    readonly DateTime responseTime;

    /// <summary>Of packages that cannot be edited.</summary>
    readonly string[] fixedSources;
    readonly (string Path, string? Assembly, MetadataReferenceProperties Properties)[] references;
    Dictionary<string, SourceFile> files = new();
    Generators? generators;
    CSharpCompilation? written,
        generated;
    PortableExecutableReference? image;
    CSharpCompilation? imaged;
    bool areFilesCurrent,
        isCompilationCurrent;
    bool? isAsBuilt;

    public ProjectAssembly(ProjectModel model, string name, string[] surveyedFolders)
    {
        (this.model, Name) = (model, name);
        responseFile = Path.Combine(model.Artifacts, name + ".rsp");
        responseTime = File.GetLastWriteTimeUtc(responseFile);
        Arguments = CSharpCommandLineParser.Default.Parse(new[] { $"@\"{responseFile}\"" }, model.Root, null);
        if (Arguments.Errors.FirstOrDefault(error => error.Severity == DiagnosticSeverity.Error) is { } fault)
            throw new CannotKnow($"the compiler's options for {name} are faulty ({fault.GetMessage()})");
        string[] sources = Arguments.SourceFiles.Select(file => model.FullPath(file.Path)).ToArray();
        fixedSources = sources
            .Where(path => !surveyedFolders.Any(folder => path.StartsWith(folder, StringComparison.Ordinal)))
            .ToArray();
        references = Arguments
            .MetadataReferences.Select(reference =>
                (model.FullPath(reference.Reference), AssemblyOf(reference.Reference), reference.Properties)
            )
            .ToArray();
        Built = new UnityBuild(Path.Combine(model.Artifacts, name), sources, responseTime);
    }

    /// <summary>Each source's full path, with a text that changes whenever the file may have.</summary>
    public Dictionary<string, string> Stamps { get; private set; } = new();

    /// <summary>Unity has not rewritten the response file.</summary>
    public bool IsCurrent => File.GetLastWriteTimeUtc(responseFile) == responseTime;

    public bool IsLoaded => written != null;

    /// <summary>The user can edit it, and it is not this plugin's.</summary>
    public bool IsUsers =>
        Stamps.Count > fixedSources.Length && !Name.StartsWith("UnityMCP.", StringComparison.Ordinal);

    public IEnumerable<ProjectAssembly> Dependencies =>
        references.Select(reference => Dependency(reference.Assembly)).OfType<ProjectAssembly>();

    /// <summary>By full path.</summary>
    public IReadOnlyDictionary<string, SourceFile> Files
    {
        get
        {
            if (!areFilesCurrent)
                files = Stamps.ToDictionary(
                    entry => entry.Key,
                    entry => SourceFile.Read(entry.Key, entry.Value, files.GetValueOrDefault(entry.Key), Arguments)
                );
            areFilesCurrent = true;
            return files;
        }
    }

    /// <summary>Unity has built exactly these sources, against what its dependencies now declare.</summary>
    public bool IsAsBuilt =>
        isAsBuilt ??=
            IsFixed && Dependencies.All(other => other.IsAsBuilt)
                ? Built.Exists
                : Built.IsOf(Files.Values, Dependencies.Select(other => other.Image));

    /// <summary>In the order that decides which of two clashing declarations gets the error.</summary>
    public SyntaxTree[] Trees
    {
        get
        {
            SourceFile[] ordered = Files.Values.OrderBy(file => file.Path, StringComparer.OrdinalIgnoreCase).ToArray();
            Parallel.ForEach(ordered.Where(file => !file.IsParsed).ToArray(), file => _ = file.Tree);
            return ordered.Select(file => file.Tree).ToArray();
        }
    }

    /// <summary>With the generators' output. It stays the same object for as long as nothing changes.</summary>
    public CSharpCompilation Compilation
    {
        get
        {
            if (!isCompilationCurrent)
                UpdateCompilation();
            isCompilationCurrent = true;
            return generated!;
        }
    }

    public ImmutableArray<Diagnostic> GeneratorDiagnostics { get; private set; }

    /// <summary>What other assemblies compile against: the declarations, without the private ones.</summary>
    public PortableExecutableReference Image
    {
        get
        {
            if (!IsLoaded && IsAsBuilt)
                return BuiltImage;
            if (imaged == null || (imaged != Compilation && !DeclareTheSame(imaged, Compilation)))
                // With Unity's own, the dependents stay as built through edits to bodies.
                image = IsAsBuilt ? BuiltImage : EmitImage();
            imaged = Compilation;
            return image!;
        }
    }

    PortableExecutableReference BuiltImage => model.References.Read(Path.Combine(model.Artifacts, Name + ImageSuffix));

    bool IsFixed => Stamps.Count == fixedSources.Length && Stamps.Count == Arguments.SourceFiles.Length;

    public bool IsImage(MetadataReference reference) => reference == image;

    public SyntaxTree? TreeOf(string path) => Files.GetValueOrDefault(model.FullPath(path))?.Tree;

    /// <summary>What <see cref="Compilation"/> would be with other trees and references.</summary>
    public CSharpCompilation Rewritten(Func<SyntaxTree, SyntaxTree> rewrite, MetadataReference[] references)
    {
        _ = Compilation;
        CSharpCompilation next = written!;
        if (!next.ExternalReferences.SequenceEqual(references))
            next = next.WithReferences(references);
        foreach (SyntaxTree tree in next.SyntaxTrees)
            next = next.ReplaceSyntaxTree(tree, rewrite(tree));
        return generators!.Run(next).Item1;
    }

    public void Expect(IEnumerable<(string Path, string Stamp)> scripts)
    {
        Stamps = fixedSources
            .Select(path => (Path: path, Stamp: ""))
            .Concat(scripts)
            .ToDictionary(script => script.Path, script => script.Stamp);
        (areFilesCurrent, isCompilationCurrent, isAsBuilt) = (false, false, null);
    }

    static string? AssemblyOf(string reference) =>
        reference.EndsWith(ImageSuffix, StringComparison.Ordinal)
            ? Path.GetFileName(reference)[..^ImageSuffix.Length]
            : null;

    ProjectAssembly? Dependency(string? name) => name == null ? null : model.Named(name);

    void UpdateCompilation()
    {
        SyntaxTree[] trees = Trees;
        MetadataReference[] wanted = references
            .Select(reference =>
                model.References.With(
                    Dependency(reference.Assembly)?.Image ?? model.References.Read(reference.Path),
                    reference.Properties
                )
            )
            .ToArray();
        CSharpCompilation next = written ?? CSharpCompilation.Create(Name, options: Options());
        if (!next.ExternalReferences.SequenceEqual(wanted))
            next = next.WithReferences(wanted);
        if (next.SyntaxTrees.Select(tree => tree.FilePath).SequenceEqual(trees.Select(tree => tree.FilePath)))
            foreach (var (old, tree) in next.SyntaxTrees.Zip(trees))
                next = old == tree ? next : next.ReplaceSyntaxTree(old, tree);
        else
            next = next.RemoveAllSyntaxTrees().AddSyntaxTrees(trees);
        generators ??= new Generators(Arguments, model);
        if (next == written && !generators.HaveNewInput)
            return;
        // Once they are bound here, each compilation that is made from this one shares the references' symbols.
        _ = next.Assembly;
        (generated, GeneratorDiagnostics) = generators.Run(next);
        written = next;
    }

    static bool DeclareTheSame(CSharpCompilation one, CSharpCompilation other) =>
        one.ExternalReferences.SequenceEqual(other.ExternalReferences)
        && one.SyntaxTrees.Length == other.SyntaxTrees.Length
        && one.SyntaxTrees.Zip(other.SyntaxTrees)
            .All(pair => pair.First == pair.Second || pair.First.IsEquivalentTo(pair.Second, topLevel: true));

    CSharpCompilationOptions Options() =>
        Arguments
            .CompilationOptions.WithAssemblyIdentityComparer(DesktopAssemblyIdentityComparer.Default)
            // An attribute in a script can name a key file on another computer.
            .WithStrongNameProvider(
                model.IsTrusted ? new DesktopStrongNameProvider(Arguments.KeyFileSearchPaths) : null
            );

    PortableExecutableReference EmitImage()
    {
        using var bytes = new MemoryStream();
        if (
            !Compilation.Emit(bytes, options: new EmitOptions(metadataOnly: true, includePrivateMembers: false)).Success
        )
            throw new CannotKnow($"{Name} does not compile");
        PortableExecutableReference next = MetadataReference.CreateFromImage(bytes.ToArray());
        return image != null && ReferenceFiles.IdOf(image) == ReferenceFiles.IdOf(next) ? image : next;
    }
}
