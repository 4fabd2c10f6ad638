#nullable enable
using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using static Microsoft.CodeAnalysis.CSharp.SyntaxFactory;
using static SymbolEffects;

/// <summary>
/// Has a snippet tell the plugin of each Unity object just before it may change it, and sends what makes, moves and
/// destroys objects through Undo. Only receivers that are references are wrapped, so the code means what it meant.
/// </summary>
class TrackingRewriter : GuardRewriter
{
    /// <summary>SnippetCalls has a method of the same name and parameters for each of these.</summary>
    static readonly HashSet<string> Redirected = new()
    {
        "Object.DestroyImmediate",
        "Undo.DestroyObjectImmediate",
        "Undo.RegisterCreatedObjectUndo",
        "Undo.AddComponent",
        "Undo.SetTransformParent",
        "EditorSceneManager.OpenScene",
        "EditorSceneManager.NewScene",
        "EditorSceneManager.CloseScene",
        "Thread.Sleep",
    };
    static readonly HashSet<string> Making = new()
    {
        "Object.Instantiate",
        "GameObject.CreatePrimitive",
        "PrefabUtility.InstantiatePrefab",
    };
    static readonly HashSet<string> Placing = new()
    {
        "SetParent",
        "SetSiblingIndex",
        "SetAsFirstSibling",
        "SetAsLastSibling",
        "DetachChildren",
    };

    /// <summary>Reading one of these gives its component a copy of an asset.</summary>
    static readonly HashSet<string> Copying = new()
    {
        "Renderer.material",
        "Renderer.materials",
        "MeshFilter.mesh",
        "Collider.material",
    };

    public TrackingRewriter(SemanticModel model)
        : base(model) { }

    /// <summary>It runs code whose changes cannot be followed. Known once the whole tree has been visited.</summary>
    protected bool MayGoUnseen { get; private set; }

    protected override SyntaxNode Rewrite(SyntaxNode original, SyntaxNode node)
    {
        node = base.Rewrite(original, node);
        if (
            original is not ExpressionSyntax expression
            || node is not ExpressionSyntax rewritten
            || IsPartOfName(expression)
        )
            return node;
        if (original is ConditionalAccessExpressionSyntax conditional)
            return ((ConditionalAccessExpressionSyntax)node).WithExpression(
                Receiver(
                    ((ConditionalAccessExpressionSyntax)node).Expression,
                    conditional.Expression,
                    FirstBinding(conditional.WhenNotNull)
                )
            );
        if (original is AssignmentExpressionSyntax assignment)
            return SceneSetting(assignment, (AssignmentExpressionSyntax)node);
        if (
            original
            is not (
                SimpleNameSyntax
                or MemberAccessExpressionSyntax
                or MemberBindingExpressionSyntax
                or ElementAccessExpressionSyntax
                or InvocationExpressionSyntax
                or BaseObjectCreationExpressionSyntax
            )
        )
            return node;

        ISymbol? symbol = SymbolOf(expression);
        if (symbol is ITypeSymbol or INamespaceSymbol)
            return node;
        bool isRedirected =
            symbol is IMethodSymbol
            && OriginOf(symbol) is not (Origin.Snippet or Origin.Project)
            && Redirected.Contains(NameOf(symbol));
        MayGoUnseen |=
            symbol == null
                ? model.GetTypeInfo(expression).Type is IDynamicTypeSymbol
                : !isRedirected && MayReachOthers(symbol, IsWritten(expression));
        // A method that is passed on, as to ForEach, changes objects that nothing here sees.
        MayGoUnseen |=
            !isRedirected
            && symbol is IMethodSymbol passed
            && original is SimpleNameSyntax or MemberAccessExpressionSyntax
            && !IsInvoked(expression)
            && MayChange(passed);
        return (original, rewritten) switch
        {
            (InvocationExpressionSyntax call, InvocationExpressionSyntax done) => isRedirected
            || symbol is not IMethodSymbol method
                ? node
                : Invocation(call, done, method),
            (BaseObjectCreationExpressionSyntax creation, BaseObjectCreationExpressionSyntax done) => symbol
                is IMethodSymbol constructor
                ? Creation(creation, done, constructor)
                : node,
            _ when isRedirected => Redirect(rewritten),
            (MemberAccessExpressionSyntax access, MemberAccessExpressionSyntax done) => done.WithExpression(
                Receiver(done.Expression, access.Expression, access)
            ),
            (ElementAccessExpressionSyntax access, ElementAccessExpressionSyntax done) => done.WithExpression(
                Receiver(done.Expression, access.Expression, access)
            ),
            _ => node,
        };
    }

    /// <summary>A method's name is asked through its call, or Roslyn would look up all its overloads again.</summary>
    ISymbol? SymbolOf(ExpressionSyntax expression) =>
        IsInvoked(expression)
        && model.GetSymbolInfo(expression.Parent!).Symbol
            is IMethodSymbol { MethodKind: MethodKind.Ordinary or MethodKind.ReducedExtension } called
            ? called
            : model.GetSymbolInfo(expression).Symbol;

    ExpressionSyntax Receiver(ExpressionSyntax rewritten, ExpressionSyntax receiver, ExpressionSyntax access)
    {
        if (
            receiver is BaseExpressionSyntax
            || !MayBeUnityObject(model.GetTypeInfo(receiver).Type)
            || SymbolOf(access) is not { IsStatic: false } member
        )
            return rewritten;
        bool isEngines = OriginOf(member) == Origin.Engine;
        bool isPlacing =
            member.ContainingType?.Name == "Transform"
            && (Placing.Contains(member.Name) || (member.Name == "parent" && IsWritten(access)));
        string? way = member switch
        {
            _ when isEngines && isPlacing => "McpPlace",
            IMethodSymbol { Name: "AddComponent" } when isEngines => "McpParts",
            IMethodSymbol method => MayChange(method) ? "McpMayChange" : null,
            _ when isEngines && member.Name is "name" or "tag" && IsWritten(access) => "McpChangesOwner",
            _ when IsWritten(access) || (isEngines && Copying.Contains(NameOf(member))) => "McpChanges",
            IFieldSymbol field => LeadsBack(field, field.Type) || (field.Type.IsValueType && HasMethodCalled(access))
                ? "McpMayChange"
                : null,
            IPropertySymbol property => LeadsBack(property, property.Type) && property.Type.Name != "Scene"
                ? "McpMayChange"
                : null,
            _ => null,
        };
        return way == null ? rewritten : Through(rewritten, way);
    }

    ExpressionSyntax Invocation(
        InvocationExpressionSyntax original,
        InvocationExpressionSyntax call,
        IMethodSymbol method
    )
    {
        string name = NameOf(method);
        if (Making.Contains(name) && OriginOf(method) is Origin.Engine or Origin.Editor)
            return Through(call, "McpMade");
        if (name == "EditorSceneManager.RestoreSceneManagerSetup")
            return call.ReplaceNode(
                call.ArgumentList.Arguments[0].Expression,
                Call("SnippetCalls.ClosingAll", call.ArgumentList.Arguments[0].Expression)
            );
        if (name is "Task.WaitAll" && OriginOf(method) == Origin.Framework && method.Parameters.Length == 1)
            return call.WithExpression(Redirect(call.Expression));
        // The engine's instance methods change their receiver, and only read their arguments.
        bool changesArguments = MayChange(method) && (method.IsStatic || OriginOf(method) != Origin.Engine);
        return changesArguments ? call.WithArgumentList(HandedOver(original.ArgumentList, call.ArgumentList)) : call;
    }

    ExpressionSyntax Creation(
        BaseObjectCreationExpressionSyntax original,
        BaseObjectCreationExpressionSyntax creation,
        IMethodSymbol constructor
    )
    {
        if (constructor.ContainingType is { Name: "GameObject" } && OriginOf(constructor) == Origin.Engine)
            return Call("SnippetReceivers.McpMade<global::UnityEngine.GameObject>", creation.WithoutLeadingTrivia())
                .WithLeadingTrivia(creation.GetLeadingTrivia().Add(Space));
        return original.ArgumentList != null && OriginOf(constructor) is Origin.Editor or Origin.Project
            ? creation.WithArgumentList(HandedOver(original.ArgumentList, creation.ArgumentList!))
            : creation;
    }

    ArgumentListSyntax HandedOver(ArgumentListSyntax original, ArgumentListSyntax list) =>
        list.ReplaceNodes(
            list.Arguments,
            (argument, _) =>
                argument.RefKindKeyword.IsKind(SyntaxKind.None)
                && IsUnityObject(
                    model.GetTypeInfo(original.Arguments[list.Arguments.IndexOf(argument)].Expression).Type
                )
                    ? argument.WithExpression(Through(ParenthesizedExpression(argument.Expression), "McpHandedOver"))
                    : argument
        );

    /// <summary>These are static properties, though they are saved in the active scene.</summary>
    ExpressionSyntax SceneSetting(AssignmentExpressionSyntax original, AssignmentExpressionSyntax assignment)
    {
        IEnumerable<ExpressionSyntax> places = original.Left is TupleExpressionSyntax tuple
            ? tuple.Arguments.Select(argument => argument.Expression)
            : new[] { original.Left };
        ExpressionSyntax[] names = places
            .Select(place => model.GetSymbolInfo(place).Symbol)
            .OfType<IPropertySymbol>()
            .Where(setting => setting.ContainingType?.Name is "RenderSettings" or "LightmapSettings")
            .Where(setting => OriginOf(setting) == Origin.Engine)
            .Select(setting => LiteralExpression(SyntaxKind.StringLiteralExpression, Literal(NameOf(setting))))
            .ToArray<ExpressionSyntax>();
        return names.Length == 0
            ? assignment
            : Call("SnippetGuards.After", Call("SnippetCalls.WillSet", names), assignment.WithoutLeadingTrivia())
                .WithLeadingTrivia(assignment.GetLeadingTrivia().Add(Space));
    }

    static ExpressionSyntax Redirect(ExpressionSyntax method)
    {
        SimpleNameSyntax name = (method as MemberAccessExpressionSyntax)?.Name ?? (SimpleNameSyntax)method;
        IEnumerable<SyntaxTrivia> before = method.DescendantTrivia().Where(trivia => trivia.SpanStart < name.SpanStart);
        return MemberAccessExpression(
                SyntaxKind.SimpleMemberAccessExpression,
                ParseExpression(Runtime + "SnippetCalls"),
                name.WithoutLeadingTrivia()
            )
            .WithLeadingTrivia(before.Append(Space));
    }

    /// <summary>Whether it is assigned, itself or in a part that lies within it.</summary>
    bool IsWritten(ExpressionSyntax place) =>
        place.Parent switch
        {
            AssignmentExpressionSyntax assignment => assignment.Left == place,
            PrefixUnaryExpressionSyntax or PostfixUnaryExpressionSyntax => place.Parent.Kind()
                is SyntaxKind.PreIncrementExpression
                    or SyntaxKind.PreDecrementExpression
                    or SyntaxKind.PostIncrementExpression
                    or SyntaxKind.PostDecrementExpression
                    or SyntaxKind.AddressOfExpression,
            ArgumentSyntax { Parent: TupleExpressionSyntax tuple } => IsWritten(tuple),
            ArgumentSyntax argument => argument.RefKindKeyword.Kind() is SyntaxKind.RefKeyword or SyntaxKind.OutKeyword,
            RefExpressionSyntax => true,
            ParenthesizedExpressionSyntax outer => IsWritten(outer),
            MemberAccessExpressionSyntax or ElementAccessExpressionSyntax => IsWritten((ExpressionSyntax)place.Parent)
                && model.GetTypeInfo(place).Type is { IsValueType: true },
            _ => false,
        };

    /// <summary>A struct's method, as in `spot.Set(1, 2, 3)`, changes the field that holds it.</summary>
    bool HasMethodCalled(ExpressionSyntax value) =>
        value.Parent is MemberAccessExpressionSyntax access
        && access.Expression == value
        && model.GetTypeInfo(value).Type is { SpecialType: SpecialType.None, TypeKind: TypeKind.Struct }
        && (IsInvoked(access) || HasMethodCalled(access));

    static bool IsInvoked(ExpressionSyntax method) =>
        method.Parent is InvocationExpressionSyntax call && call.Expression == method;

    /// <summary>The name after a dot is dealt with as part of the whole.</summary>
    static bool IsPartOfName(ExpressionSyntax name) =>
        name.Parent
            is MemberBindingExpressionSyntax
                or QualifiedNameSyntax
                or AliasQualifiedNameSyntax
                or NameColonSyntax
                or NameEqualsSyntax
                or UsingDirectiveSyntax
        || (name.Parent as MemberAccessExpressionSyntax)?.Name == name;

    static ExpressionSyntax FirstBinding(ExpressionSyntax chain) =>
        chain
            .DescendantNodesAndSelf()
            .OfType<ExpressionSyntax>()
            .FirstOrDefault(node => node is MemberBindingExpressionSyntax or ElementBindingExpressionSyntax)
        ?? chain;
}
