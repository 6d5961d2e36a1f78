#include "engine/workflow/query/query.h"

#include "tests/support/block_runner.h"
#include "tests/support/test.h"

using namespace framemill;

// Expected values are what Python 3 gives for the same expression, or are worked by hand.

namespace {

std::string repeated(const std::string& text, int times) {
    std::string all;
    for (int i = 0; i < times; ++i) all += text;
    return all;
}

Value applied(const Value& data, const std::string& operations) {
    return BlockRunner("property_definition@v1", "{'operations': [" + operations + "]}")
        .run({{"data", data}}, "output");
}

std::string errorOf(const Value& data, const std::string& operations) {
    return messageOf<StepError>([&] { applied(data, operations); });
}

std::string constant(const std::string& value) {
    return "{'type': 'StaticOperand', 'value': " + value + "}";
}

std::string binary(const std::string& left, const std::string& comparator, const std::string& right) {
    return "{'type': 'BinaryStatement', 'left_operand': " + left + ", 'comparator': {'type': '" + comparator +
           "'}, 'right_operand': " + right + "}";
}

std::string group(const std::string& statements, const std::string& more = "") {
    return "{'type': 'StatementGroup', 'statements': [" + statements + "]" + more + "}";
}

std::string filter(const std::string& statement) {
    return "{'type': 'DetectionsFilter', 'filter_operation': " + group(statement) + "}";
}

std::string extract(const std::string& property) {
    return "{'type': 'DetectionsPropertyExtract', 'property_name': '" + property + "'}";
}

bool holds(const std::string& statement) {
    BlockRunner gate("continue_if@v1",
                     "{'next_steps': ['$steps.a'], 'condition_statement': " + statement + "}");
    return !gate.run({}).asList().empty();
}

Detections street() {
    return foundOn(blankImage({200, 100}), {{{10, 10, 21, 31}, 0.5, 3, "dog"},
                                            {{0, 0, 50, 50}, 0.75, 7, "car"},
                                            {{40, 40, 60, 60}, 0.75, 1, "cat"},
                                            {{100, 0, 110, 10}, 0.25, 3, "dog"}});
}

std::string idsAfter(const std::string& operations) {
    std::string ids;
    const Value rows = applied(street(), operations);
    for (const Detection& row : rows.asDetections()) ids += row.id.back();
    return ids;
}

}  // namespace

class QueryTest : public QObject {
    Q_OBJECT
private slots:
    void operationsAnswerAsPythonDoes_data() {
        QTest::addColumn<QString>("data");
        QTest::addColumn<QString>("operation");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* data, const char* operation, const char* expected) {
            QTest::addRow("%s %s", data, operation) << data << operation << expected;
        };
        row("'Straße é'", "'StringToUpperCase'", "'STRASSE É'");
        row("'ΟΔΟΣ É 한'", "'StringToLowerCase'", "'οδος é 한'");
        row("'고양이들'", "'StringSubSequence'", "'고양이'");
        row("'abcdef'", "'StringSubSequence', 'start': -4, 'end': 99", "'cdef'");
        row("'abcdef'", "'StringSubSequence', 'start': 4, 'end': 2", "''");
        row("'a 고양이 7'", "'StringMatches', 'regex': '\\\\s\\\\w{3} [\\\\d]\\\\Z'", "true");
        row("'cart'", "'StringMatches', 'regex': '^art'", "false");
        row("[true, null, 1.0, 1e-7, 'a', 'it`s', {'k': []}]", "'ToString'",
            "'[True, None, 1.0, 1e-07, `a`, \\'it`s\\', {`k`: []}]'");
        row("['\\n\\u00a0é']", "'ToString'", "'[`\\\\n\\\\xa0é`]'");
        row("''", "'ToBoolean'", "false");
        row("[0]", "'ToBoolean'", "true");
        row("0.0", "'ToBoolean'", "false");
        row("' -3.9 '", "'ToNumber', 'cast_to': 'int'", "-3");
        row("true", "'ToNumber', 'cast_to': 'float'", "1.0");
        row("2.675", "'NumberRound', 'decimal_digits': 2", "2.67");
        row("2.5", "'NumberRound', 'decimal_digits': 0", "2.0");
        row("250", "'NumberRound', 'decimal_digits': -2", "200");
        row("7", "'NumberRound', 'decimal_digits': 1", "7");
        row("0.1", "'NumberRound', 'decimal_digits': 2000000000", "0.1");
        row("3", "'Multiply', 'other': 2", "6");
        row("3", "'Multiply', 'other': 2.0", "6.0");
        row("6", "'Divide', 'other': 3", "2.0");
        row("'a'", "'LookupTable', 'lookup_table': {'a': [1]}", "[1]");
        row("['b', 'a']", "'SequenceMap', 'lookup_table': {'a': 1, 'b': 2}", "[2,1]");
        row("'고양이'", "'SequenceLength'", "3");
        row("[[1], []]", "'SequenceApply', 'operations': [{'type': 'SequenceLength'}]", "[1,0]");
        row("[1, true, 2]", "'NumericSequenceAggregate', 'function': 'sum'", "4");
        row("[2, 2.0, 1]", "'NumericSequenceAggregate', 'function': 'max'", "2");
        row("[]", "'NumericSequenceAggregate', 'function': 'sum'", "null");
        row("[]", "'NumericSequenceAggregate', 'function': 'min', 'neutral_value': 9", "9");
        row("['a', 'b', 'b', 'a', 'c', 'd']", "'SequenceAggregate', 'mode': 'most_common'", "'a'");
        row("['a', 'b', 'b', 'a', 'c', 'd']", "'SequenceAggregate', 'mode': 'least_common'", "'d'");
        row("[2, 1, 1.0]", "'SequenceAggregate', 'mode': 'most_common'", "1");
        row("['a', null, 'a']", "'SequenceElementsCount'", "{'a':2,'None':1}");
        row("[true, 1, '1']", "'SequenceElementsCount'", "{'True':1,'1':2}");
        row("-0.5", "'NumberRound', 'decimal_digits': -2", "-0.0");
        row("[1, 'a', 2.0]", "'SequenceJoin'", "'1, a, 2.0'");
        row("{'a': ['é,😀', 1]}", "'ConvertDictionaryToJSON'",
            "'{\\'a\\': [\\'\\\\u00e9,\\\\ud83d\\\\ude00\\', 1]}'");
    }
    void operationsAnswerAsPythonDoes() {
        QFETCH(QString, data);
        QFETCH(QString, operation);
        QFETCH(QString, expected);
        QCOMPARE(show(applied(json(data.toStdString()), "{'type': " + operation.toStdString() + "}")),
                 expected.toStdString());
    }

    void comparatorsAnswerAsPythonDoes() {
        const auto is = [](const char* left, const char* comparator, const char* right) {
            return holds(binary(constant(left), comparator, constant(right)));
        };
        QVERIFY(is("[1, {'a': 1, 'b': 0}]", "==", "[1.0, {'b': false, 'a': true}]"));
        QVERIFY(is("'1'", "(Number) !=", "1"));
        QVERIFY(is("9007199254740993", "(Number) >", "9007199254740992.0"));
        QVERIFY(is("[1, 2]", "(Number) <", "[1, 2, 0]"));
        QVERIFY(is("2", "(Number) in range", "[1, 2]"));
        QVERIFY(!is("2.5", "(Number) in range", "[1, 2]"));
        QVERIFY(is("'cart'", "(String) contains", "'art'"));
        QVERIFY(is("'cart'", "(String) endsWith", "'art'"));
        QVERIFY(!is("'cart'", "(String) startsWith", "'art'"));
        QVERIFY(is("'art'", "in (Sequence)", "'cart'"));
        QVERIFY(!is("'art'", "in (Sequence)", "['cart']"));
        QVERIFY(is("[]", "all in (Sequence)", "[1]"));
        QVERIFY(!is("[]", "any in (Sequence)", "[1]"));
        QVERIFY(!is("[1, 2]", "all in (Sequence)", "[1]"));
        QVERIFY(is("[1, 2]", "any in (Sequence)", "[1]"));
        QVERIFY(is("[4.5, 5]", "(Detection) in zone", "[[0, 0], [10, 0], [0, 10]]"));
        QVERIFY(!is("[5, 5]", "(Detection) in zone", "[[0, 0], [10, 0], [0, 10]]"));
        VERIFY_CONTAINS(messageOf<StepError>([&] { is("'1'", "(Number) <", "2"); }), "ToNumber");
    }

    void unaryOperatorsAndGroups() {
        const auto unary = [](const char* value, const std::string& name, const char* more = "") {
            return "{'type': 'UnaryStatement', 'operand': " + constant(value) + ", 'operator': {'type': '" +
                   name + "'}" + more + "}";
        };
        const std::string yes = unary("0", "Exists"), no = unary("1", "(Boolean) is True");
        QVERIFY(holds(yes) && !holds(no));
        QVERIFY(holds(unary("''", "(Sequence) is not empty", ", 'negate': true")));
        QVERIFY(holds(group(no + "," + yes)));
        QVERIFY(!holds(group(no + "," + yes, ", 'operator': 'and'")));
        VERIFY_CONTAINS(
            messageOf<StepError>([&] { holds(group(yes + "," + unary("1", "(Sequence) is empty"))); }),
            "at statements[1]: expected a list");
    }

    void detectionsAreSelectedAndSorted() {
        QCOMPARE(idsAfter("{'type': 'DetectionsSelection', 'mode': 'top_confidence'}"), "1");
        QCOMPARE(idsAfter("{'type': 'DetectionsSelection', 'mode': 'left_most'}"), "0");
        QCOMPARE(idsAfter("{'type': 'DetectionsSelection', 'mode': 'right_most'}"), "3");
        QCOMPARE(idsAfter("{'type': 'SortDetections', 'mode': 'confidence', 'ascending': false}"), "2103");
        QCOMPARE(idsAfter("{'type': 'SortDetections', 'mode': 'size'}"), "3021");
        QCOMPARE(idsAfter("{'type': 'PickDetectionsByParentClass', 'parent_class': 'car'}"), "102");
        QCOMPARE(idsAfter("{'type': 'PickDetectionsByParentClass', 'parent_class': 'bus'}"), "");
    }

    void pointsAreRoundedOnlyInTheListForm() {
        QCOMPARE(show(applied(street(), extract("center"))), "[[16,20],[25,25],[50,50],[105,5]]");
        QCOMPARE(
            show(applied(street()[0], "{'type': 'ExtractDetectionProperty', 'property_name': 'center'}")),
            "[15.5,20.5]");
    }

    void missingDataIsNullForOneRowAndAnErrorForAll() {
        Detection row = street()[0];
        QVERIFY(applied(row, "{'type': 'ExtractDetectionProperty', 'property_name': 'speed'}").isNull());
        VERIFY_CONTAINS(errorOf(street(), extract("speed")), "have no 'speed'");
        row.attach("speed", 2.5);
        row.trackerId = 4;
        QCOMPARE(show(applied(Detections{row}, extract("speed"))), "[2.5]");
        QCOMPARE(show(applied(Detections{row}, extract("tracker_id"))), "[4]");
        QCOMPARE(show(applied(Detections{row}, extract("image_dimensions"))), "[[100,200]]");
    }

    void renamingNumbersTheClasses() {
        const std::string rename = "{'type': 'DetectionsRename', 'class_map': {'dog': 'pet', ";
        QCOMPARE(show(applied(street(), rename + "'car': 'van', 'cat': 'ant'}}," + extract("class_id"))),
                 "[1,2,0,1]");
        QCOMPARE(show(applied(street(),
                              rename + "'cat': 'car', 'x': 'ant'}, 'strict': false}," + extract("class_id"))),
                 "[1025,7,7,1025]");
        VERIFY_CONTAINS(errorOf(street(), rename + "'cat': 'pet'}}"), "no entry for the class 'car'");
    }

    void multiLabelResultsGiveLists() {
        const Classification result{true, {{0, "a", 0.5}, {1, "b", 0.1}, {2, "c", 0.75}}, {"a", "c"}};
        const auto property = [&](const std::string& name) {
            return show(applied(
                result, "{'type': 'ClassificationPropertyExtract', 'property_name': '" + name + "'}"));
        };
        QCOMPARE(property("top_class"), "['a','c']");
        QCOMPARE(property("top_class_confidence"), "[0.5,0.75]");
        QCOMPARE(property("top_class_confidence_single"), "0.75");
        QCOMPARE(property("all_confidences"), "[0.5,0.1,0.75]");
    }

    void framesGiveMediaTimeAndPixels() {
        const Image frame = asFrame(blankImage({8, 4}), 26, 10);
        const std::string metadata = "{'type': 'ExtractFrameMetadata', 'property_name': ";
        QCOMPARE(show(applied(frame, metadata + "'seconds_since_start'}")), "2.5");
        QCOMPARE(show(applied(frame, metadata + "'frame_timestamp'}, {'type': 'TimestampToISOFormat'}")),
                 "'1970-01-01T00:00:02.500000+00:00'");
        QVERIFY(applied(frame, "{'type': 'ConvertImageToBase64'}").asString().starts_with("/9j/"));
    }

    void randomNumbersAreSeeded() {
        const std::string draw =
            "{'type': 'SequenceApply', 'operations': [{'type': 'RandomNumber', 'min_value': 5, 'max_value': "
            "6}]}";
        const Value numbers = applied("ab", draw);
        QCOMPARE(show(applied("ab", draw)), show(numbers));
        QVERIFY(numbers.asList()[0].asNumber() != numbers.asList()[1].asNumber());
        for (const Value& number : numbers.asList()) QCOMPARE(int(number.asNumber()), 5);
    }

    void malformedTreesAreRefusedWithTheirPlace() {
        const auto refusal = [](const std::string& operations) {
            return messageOf<StepError>(
                [&] { Codec<query::OperationChain>::decode(json("[" + operations + "]")); });
        };
        QCOMPARE(refusal(filter(binary(constant("1"), "(Number) =>", constant("2")))).substr(0, 55),
                 "at [0].filter_operation.statements[0].comparator.type: ");
        VERIFY_CONTAINS(refusal("{'type': 'SequenceLenght'}"), "Did you mean 'SequenceLength'?");
        VERIFY_CONTAINS(refusal("{'type': 'Divide', 'otehr': 2}"), "'other' is required. Is 'otehr' a typo?");
        VERIFY_CONTAINS(refusal("{'type': 'ToNumber', 'cast_to': 'decimal'}"), "one of 'int', 'float'");
        VERIFY_CONTAINS(refusal(filter("")), "at least one statement");
        VERIFY_CONTAINS(refusal("'ToString'"), "at [0]: expected an object");
        VERIFY_CONTAINS(refusal("{'type': 'StringMatches', 'regex': 'a(?=b)'}"), "Look-around");
        VERIFY_CONTAINS(refusal("{'type': 'StringMatches', 'regex': '" + repeated("a", 10'001) + "'}"),
                        "longer");
    }

    void errorsWhileRunningNameTheOperation() {
        QCOMPARE(errorOf(1, "{'type': 'ToBoolean'}, {'type': 'StringToLowerCase'}"),
                 "at [1] (StringToLowerCase): expected text, but got true.");
        VERIFY_CONTAINS(errorOf(1, "{'type': 'Divide', 'other': 0}"), "divides by zero");
        VERIFY_CONTAINS(errorOf("nan", "{'type': 'ToNumber', 'cast_to': 'int'}"), "expected a number");
        VERIFY_CONTAINS(errorOf(1, "{'type': 'LookupTable', 'lookup_table': {'1': 2}}"), "ToString first");
    }

    void backtrackingPatternsTakeLinearTime() {
        QCOMPARE(show(applied(repeated("a", 100'000) + "!", "{'type': 'StringMatches', 'regex': '(a+)+$'}")),
                 "false");
    }

    void valuesCannotGrowWithoutBound() {
        const std::string join = "{'type': 'SequenceJoin', 'separator': '" + repeated("-", 20'000) + "'}";
        VERIFY_CONTAINS(errorOf("abc", join + "," + join), "too large");
        Value shared = Value::List(1000, 1);
        for (int level = 0; level < 5; ++level) shared = Value::List(1000, shared);
        VERIFY_CONTAINS(errorOf(shared, "{'type': 'ToString'}"), "too large");
    }

    void loopsInLoopsRunOutOfWork() {
        std::string operations = "{'type': 'ToBoolean'}";
        for (int level = 0; level < 8; ++level)
            operations = filter(binary(
                "{'type': 'DynamicOperand', 'operand_name': 'all', 'operations': [" + operations + "]}",
                "==", constant("0")));
        BlockRunner block("detections_filter@v1", "{'operations': [" + operations + "]}");
        const Value rows = Detections(100);
        VERIFY_CONTAINS(
            messageOf<StepError>([&] {
                block.run({{"predictions", rows}, {"operations_parameters", Value::Object{{"all", rows}}}});
            }),
            "too much work");
    }
};

FRAMEMILL_TEST(QueryTest)
#include "query_test.moc"
