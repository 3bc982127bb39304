<?xml version="1.0"?>
<ruleset name="Slipway" xmlns="http://pmd.sourceforge.net/ruleset/2.0.0">
  <description>Layout belongs to the formatter. These rules are about meaning and size.</description>

  <rule ref="category/java/bestpractices.xml/DefaultLabelNotLastInSwitch"/>
  <rule ref="category/java/bestpractices.xml/OneDeclarationPerLine">
    <properties><property name="strictMode" value="true"/></properties>
  </rule>
  <rule ref="category/java/bestpractices.xml/UnusedLocalVariable"/>
  <rule ref="category/java/codestyle.xml/ClassNamingConventions"/>
  <rule ref="category/java/codestyle.xml/ControlStatementBraces"/>
  <rule ref="category/java/codestyle.xml/FieldNamingConventions"/>
  <rule ref="category/java/codestyle.xml/FormalParameterNamingConventions"/>
  <rule ref="category/java/codestyle.xml/LocalVariableNamingConventions"/>
  <rule ref="category/java/codestyle.xml/MethodNamingConventions"/>
  <rule ref="category/java/codestyle.xml/ModifierOrder"/>
  <rule ref="category/java/codestyle.xml/PackageCase"/>
  <rule ref="category/java/codestyle.xml/UnnecessaryImport"/>
  <rule ref="category/java/codestyle.xml/UnnecessarySemicolon"/>
  <rule ref="category/java/design.xml/SimplifyBooleanReturns"/>
  <rule ref="category/java/documentation.xml/CommentContent">
    <properties><property name="forbiddenRegex" value="TODO:"/></properties>
  </rule>
  <rule ref="category/java/errorprone.xml/EmptyCatchBlock">
    <properties><property name="allowCommentedBlocks" value="true"/></properties>
  </rule>
  <rule ref="category/java/errorprone.xml/ImplicitSwitchFallThrough"/>
  <rule ref="category/java/errorprone.xml/OverrideBothEqualsAndHashcode"/>
  <rule ref="category/java/errorprone.xml/UseEqualsToCompareStrings"/>

  <rule name="FileLength" message="A file has at most 450 lines; split it by its jobs"
      language="java" class="net.sourceforge.pmd.lang.rule.xpath.XPathRule">
    <properties><property name="xpath" value="/CompilationUnit[pmd:endLine(.) > 450]"/></properties>
  </rule>
  <rule name="MethodLength" message="A method has at most 70 lines; name its steps"
      language="java" class="net.sourceforge.pmd.lang.rule.xpath.XPathRule">
    <properties>
      <property name="xpath" value="//Block[pmd:endLine(.) - pmd:startLine(.) >= 70]
          [parent::MethodDeclaration or parent::ConstructorDeclaration or parent::CompactConstructorDeclaration]"/>
    </properties>
  </rule>
  <rule name="OneTypeToAFile" message="A top-level type has a file of its own name"
      language="java" class="net.sourceforge.pmd.lang.rule.xpath.XPathRule">
    <properties>
      <property name="xpath" value="/CompilationUnit/*[@SimpleName][concat(@SimpleName, '.java') != pmd:fileName()]"/>
    </properties>
  </rule>
  <rule name="StarImport" message="Import each name"
      language="java" class="net.sourceforge.pmd.lang.rule.xpath.XPathRule">
    <properties><property name="xpath" value="//ImportDeclaration[@ImportOnDemand = true()]"/></properties>
  </rule>
  <rule name="BooleanOperand" message="An expression needs no true or false as an operand"
      language="java" class="net.sourceforge.pmd.lang.rule.xpath.XPathRule">
    <properties>
      <property name="xpath" value="//BooleanLiteral[../@Operator = ('==', '!=', '||', '&amp;&amp;', '!')]"/>
    </properties>
  </rule>
  <rule name="LowerCaseEll" message="End a long in L, which cannot be taken for 1"
      language="java" class="net.sourceforge.pmd.lang.rule.xpath.XPathRule">
    <properties><property name="xpath" value="//NumericLiteral[ends-with(@Image, 'l')]"/></properties>
  </rule>
</ruleset>
