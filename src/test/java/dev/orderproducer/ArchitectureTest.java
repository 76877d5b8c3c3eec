package dev.orderproducer;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.producer.Producer;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final String ROOT = "dev.orderproducer.";

  private static final JavaClasses SOURCE =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.orderproducer");

  private static final Map<String, Set<String>> MAY_IMPORT =
      Map.of(
          "cli", Set.of("publish", "inspect", "load", "cluster", "format", "order"),
          "publish", Set.of("load", "cluster", "order"),
          "inspect", Set.of("load", "cluster", "order"),
          "load", Set.of("cluster", "order"),
          "cluster", Set.of("order"),
          "format", Set.of("order"),
          "order", Set.of());

  @Test
  void packagesImportOnlyWhatTheTableAllows() {
    assertThat(SOURCE).isNotEmpty();
    for (JavaClass type : SOURCE) {
      String own = type.getPackageName().substring(ROOT.length());
      List<String> imported =
          type.getDirectDependenciesFromSelf().stream()
              .map(dependency -> dependency.getTargetClass().getPackageName())
              .filter(name -> name.startsWith(ROOT))
              .map(name -> name.substring(ROOT.length()))
              .filter(name -> !name.equals(own))
              .toList();
      assertThat(MAY_IMPORT).containsKey(own);
      assertThat(imported).as(type.getName()).isSubsetOf(MAY_IMPORT.get(own));
    }
  }

  @Test
  void formatsAndOrdersKnowNothingOfKafka() {
    noClasses()
        .that()
        .resideInAnyPackage(ROOT + "format", ROOT + "order")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.apache.kafka..")
        .check(SOURCE);
  }

  @Test
  void oneClassCallsTheTransactionApi() {
    Set<String> callers = new HashSet<>();
    for (JavaClass type : SOURCE) {
      type.getAccessesFromSelf().stream()
          .filter(access -> access.getTargetOwner().isAssignableTo(Producer.class))
          .filter(access -> !access.getName().equals("<init>"))
          .forEach(access -> callers.add(type.getSimpleName()));
    }
    assertThat(callers).containsExactly("Transaction");
  }
}
