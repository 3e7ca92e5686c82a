<!-- Gendarme's usual rules, less those that fight Unity's habits or an API with no garbage. -->
<gendarme>
  <ruleset name="default">
    <!-- A SafeHandle throws ObjectDisposedException by itself. -->
    <rules include="*" exclude="UseObjectDisposedExceptionRule" from="Gendarme.Rules.Exceptions.dll"/>
    <!-- Scripts are compiled into a game's own assembly, and Unity's inspector shows only fields. -->
    <rules include="*" from="Gendarme.Rules.Design.dll"
           exclude="MarkAssemblyWithAssemblyVersionRule | MarkAssemblyWithCLSCompliantRule | MarkAssemblyWithComVisibleRule | AvoidSmallNamespaceRule | AvoidVisibleFieldsRule | AvoidRefAndOutParametersRule | PreferEventsOverMethodsRule"/>
    <!-- Structs are filled in place and never compared; Unity calls private methods by name. -->
    <rules include="*" from="Gendarme.Rules.Performance.dll"
           exclude="AvoidLargeStructureRule | OverrideValueTypeDefaultsRule | AvoidUncalledPrivateCodeRule | AvoidRepetitiveCallsToPropertiesRule"/>
    <!-- The native layer has the header's names, and its pointers own nothing. -->
    <rules include="*" exclude="UseCorrectCasingRule" from="Gendarme.Rules.Naming.dll"/>
    <rules include="*" exclude="CentralizePInvokesIntoNativeMethodsTypeRule" from="Gendarme.Rules.Interoperability.dll"/>
    <rules include="*" from="Gendarme.Rules.BadPractice.dll"
           exclude="PreferSafeHandleRule | AvoidVisibleConstantFieldRule | AvoidCallingProblematicMethodsRule"/>
    <rules include="*" exclude="VariableNamesShouldNotMatchFieldNamesRule" from="Gendarme.Rules.Maintainability.dll"/>
    <rules include="*" from="Gendarme.Rules.Concurrency.dll"/>
    <rules include="*" from="Gendarme.Rules.Correctness.dll"/>
    <rules include="*" from="Gendarme.Rules.Design.Generic.dll"/>
    <rules include="*" from="Gendarme.Rules.Design.Linq.dll"/>
    <rules include="*" from="Gendarme.Rules.Portability.dll"/>
    <rules include="*" from="Gendarme.Rules.Security.dll"/>
  </ruleset>
</gendarme>
