package org.slipway.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Modifier;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/** The first promise, for the library. The list was recorded from the released build, and is only ever added to. */
class ReleasedApiTest {
    @ParameterizedTest
    @CsvFileSource(resources = "/released/api.tsv", delimiter = '\t')
    void aReleasedClassIsPublicAndHasWhatItHad(String name, String member) throws ClassNotFoundException {
        Class<?> type = Class.forName(name);
        Stream<String> ancestors = Stream.<Class<?>>iterate(
                        type.getSuperclass(), one -> one != null, Class::getSuperclass)
                .map(ancestor -> "extends " + ancestor.getName());
        Stream<String> methods = Stream.of(type.getMethods())
                .map(method -> method.toGenericString()
                        .replace(
                                method.getDeclaringClass().getName() + "." + method.getName() + "(",
                                method.getName() + "("));

        assertThat(Modifier.isPublic(type.getModifiers())).isTrue();
        assertThat(Stream.concat(ancestors, methods)).contains(member);
    }
}
