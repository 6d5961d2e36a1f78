#include <QDoubleSpinBox>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <algorithm>

#include "engine/blocks/blocks.h"
#include "engine/blocks/templates.h"
#include "engine/workflow/json.h"
#include "tests/support/test.h"
#include "ui/forms/value_editor.h"

using namespace framemill;
using namespace framemill::ui;

namespace {

FieldSpec specOf(const char* type, const char* name) {
    const BlockType& block = *blocks::builtInBlocks().find(type);
    return specOfField(block, *std::ranges::find(block.fields, name, &FieldInfo::name));
}

}  // namespace

class FormsTest : public QObject {
    Q_OBJECT
private slots:
    void numbersKeepTheirTypeAndRange() {
        ValueEditor width(specOf("roboflow_core/image_slicer@v2", "slice_width"));
        width.findChild<QDoubleSpinBox*>()->setValue(-5);
        QCOMPARE(toJson(width.value()), "1");

        ValueEditor overlap(specOf("roboflow_core/image_slicer@v2", "overlap_ratio_width"));
        overlap.findChild<QDoubleSpinBox*>()->setValue(1);
        QCOMPARE(toJson(overlap.value()), "0.999999");
    }

    void parametersAreEditedLikeTheFieldsThatTheyFeed() {
        const auto specs = specsOfParameters(parseJson(blocks::findTemplate("detect")->definition));
        QVERIFY(std::ranges::find(specs, "model_id", &FieldSpec::name)->isModelId);
        ValueEditor classes(*std::ranges::find(specs, "classes", &FieldSpec::name));
        classes.findChild<QLineEdit*>()->setText("car, traffic light,");
        QCOMPARE(toJson(classes.value()), toJson(Value::List{"car", "traffic light"}));
        classes.findChild<QLineEdit*>()->clear();
        QVERIFY(classes.value().isNull());
    }

    void whatAControlCannotShowIsEditedAsJson() {
        ValueEditor editor({.name = "classes", .shape = FieldShape::TextList}, Value::List{"a, b"});
        auto* text = editor.findChild<QPlainTextEdit*>();
        QVERIFY(text);
        text->setPlainText("[1,");
        QVERIFY(!editor.isValid());
        QCOMPARE(toJson(editor.value()), toJson(Value::List{"a, b"}));
        text->setPlainText("[1]");
        QVERIFY(editor.isValid());
        QCOMPARE(toJson(editor.value()), "[1]");
    }

    void aColourKeepsItsForm() {
        ValueEditor editor({.name = "color", .shape = FieldShape::Color}, Value::List{0, 0, 0});
        editor.findChild<QLineEdit*>()->setText("#ff8000");
        QCOMPARE(toJson(editor.value()), "[255,128,0]");
    }
};
FRAMEMILL_TEST(FormsTest)
#include "forms_test.moc"
