import { BOOT_2, BOOT_3, type Sample } from "../sample.ts";

const S = "org.springframework";

export const FRAMEWORK: Sample[] = [
  {
    name: "an exception handler still overrides, and keeps an HttpStatus where it needs one",
    rules: ["exception-handlers"],
    from: BOOT_2,
    diff: `
import ${S}.beans.TypeMismatchException;
import ${S}.http.*;
import ${S}.web.bind.MethodArgumentNotValidException;
import ${S}.web.context.request.WebRequest;
import ${S}.web.servlet.mvc.method.annotation.ResponseEntityExceptionHandler;

class A extends ResponseEntityExceptionHandler {
  @Override
-  protected ResponseEntity<Object> handleTypeMismatch(TypeMismatchException e, HttpHeaders h, HttpStatus status, WebRequest r) {
+  protected ResponseEntity<Object> handleTypeMismatch(TypeMismatchException e, HttpHeaders h, HttpStatusCode status, WebRequest r) {
    return new ResponseEntity<>(status.value(), status);
  }

  @Override
-  protected ResponseEntity<Object> handleMethodArgumentNotValid(MethodArgumentNotValidException e, HttpHeaders h, HttpStatus status, WebRequest r) {
+  protected ResponseEntity<Object> handleMethodArgumentNotValid(MethodArgumentNotValidException e, HttpHeaders h, HttpStatusCode statusCode, WebRequest r) {
+    HttpStatus status = HttpStatus.valueOf(statusCode.value());
    return ResponseEntity.ok(status.getReasonPhrase());
  }
}
`,
  },
  {
    name: "HttpHeaders is no longer asked as a map, and a map still is",
    rules: ["http-headers"],
    diff: `
import java.util.Map;
import ${S}.http.HttpHeaders;

class A {
  boolean has(HttpHeaders headers, Map<String, String> map) {
-    return headers.containsKey("a") && map.containsKey("a") && headers.keySet().isEmpty();
+    return headers.containsHeader("a") && map.containsKey("a") && headers.headerNames().isEmpty();
  }
}
`,
  },
  {
    name: "@ConstructorBinding leaves a type with one constructor",
    rules: ["constructor-binding"],
    from: BOOT_2,
    to: BOOT_3,
    diff: `
import ${S}.boot.context.properties.ConfigurationProperties;
-import ${S}.boot.context.properties.ConstructorBinding;

-@ConstructorBinding
@ConfigurationProperties("a")
class A {
  A(String name) {}
}
`,
  },
  {
    name: "Hibernate Validator's own constraints become the standard ones",
    rules: ["validator-constraints"],
    from: BOOT_2,
    diff: `
+import jakarta.validation.constraints.NotBlank;
import org.hibernate.validator.constraints.Length;
-import org.hibernate.validator.constraints.NotBlank;

class A {
  @NotBlank @Length(max = 3) String name;
}
`,
  },
  {
    name: "Kafka's headers get their new names",
    rules: ["kafka-headers"],
    from: BOOT_2,
    diff: `
import ${S}.kafka.support.KafkaHeaders;

-import static ${S}.kafka.support.KafkaHeaders.PARTITION_ID;
+import static ${S}.kafka.support.KafkaHeaders.PARTITION;

class A {
-  String[] names = {KafkaHeaders.RECEIVED_MESSAGE_KEY, PARTITION_ID, KafkaHeaders.TOPIC};
+  String[] names = {KafkaHeaders.RECEIVED_KEY, PARTITION, KafkaHeaders.TOPIC};
}
`,
  },
];
