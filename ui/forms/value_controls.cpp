#include "ui/forms/value_controls.h"

#include <QCheckBox>
#include <QComboBox>
#include <QCoreApplication>
#include <QDoubleSpinBox>
#include <QLineEdit>
#include <QMenu>
#include <QPainter>
#include <QPlainTextEdit>
#include <algorithm>
#include <cmath>
#include <limits>

#include "engine/base/errors.h"
#include "engine/blocks/color.h"
#include "engine/workflow/editing/json_values.h"
#include "engine/workflow/json.h"
#include "ui/base/text.h"
#include "ui/theme/shapes.h"

namespace framemill::ui {
namespace {

struct Words {
    Q_DECLARE_TR_FUNCTIONS(ValueControls)
};

constexpr double largestNumber = 2'147'483'647;

class WheelGuard : public QObject {
public:
    using QObject::QObject;

    bool eventFilter(QObject* watched, QEvent* event) override {
        if (event->type() != QEvent::Wheel || static_cast<QWidget*>(watched)->hasFocus()) return false;
        event->ignore();
        return true;
    }
};

/// Shows as many decimals as the number has.
class NumberBox : public QDoubleSpinBox {
public:
    QString textFromValue(double number) const override {
        QLocale plain = locale();
        plain.setNumberOptions(QLocale::OmitGroupSeparator);
        return plain.toString(number, 'f', QLocale::FloatingPointShortest);
    }
    void fixup(QString& text) const override {
        if (text.isEmpty() && !specialValueText().isEmpty()) text = textFromValue(minimum());
        QDoubleSpinBox::fixup(text);
    }
    QSize minimumSizeHint() const override {
        return {scaled(72), QDoubleSpinBox::minimumSizeHint().height()};
    }
    QSize sizeHint() const override { return {scaled(110), QDoubleSpinBox::sizeHint().height()}; }
};

/// Framed like a line edit.
class JsonBox : public QPlainTextEdit {
public:
    explicit JsonBox(const QString& text) : QPlainTextEdit(text) {
        setFrameShape(NoFrame);
        setViewportMargins(spacing::tiny, spacing::tiny, spacing::tiny, 2);
    }

protected:
    bool event(QEvent* event) override {
        if (event->type() == QEvent::FocusIn || event->type() == QEvent::FocusOut) update();
        if (event->type() != QEvent::Paint) return QPlainTextEdit::event(event);
        QPainter painter(this);
        paintPanel(painter, rect(), colorOf(Token::Surface), colorOf(Token::Outline));
        if (hasFocus()) paintFocusRing(painter, rect());
        return true;
    }
};

bool isWithinRange(const FieldSpec& spec, double number) {
    return number >= spec.min.value_or(-largestNumber) && number <= spec.max.value_or(largestNumber) &&
           (spec.shape == FieldShape::Number || number == std::floor(number));
}

Value numberValue(const FieldSpec& spec, double number) {
    return spec.shape == FieldShape::Integer ? Value(int64_t(number)) : Value(number);
}

QWidget* numberBox(const FieldSpec& spec, double number, const ControlListener& listener) {
    QDoubleSpinBox* box = makeNumberBox();
    box->setDecimals(spec.shape == FieldShape::Integer ? 0 : 6);
    box->setRange(spec.min.value_or(-largestNumber), spec.max.value_or(largestNumber));
    const bool isSmall = spec.max ? *spec.max <= 1 : number != std::floor(number);
    if (spec.shape == FieldShape::Number && isSmall) box->setSingleStep(0.05);
    box->setValue(number);
    QObject::connect(box, &QDoubleSpinBox::valueChanged, box,
                     [=](double edited) { listener.accept(numberValue(spec, edited)); });
    return box;
}

QLineEdit* lineEdit(const FieldSpec& spec, const QString& text, const ControlListener& listener,
                    std::function<void(const QString&)> read) {
    auto* edit = new QLineEdit;
    edit->setMaxLength(std::numeric_limits<int>::max());
    edit->setText(text);
    edit->setCursorPosition(0);
    if (spec.isOptional) edit->setPlaceholderText(Words::tr("Not set"));
    QObject::connect(edit, &QLineEdit::textChanged, edit,
                     [isOptional = spec.isOptional, listener, read = std::move(read)](const QString& edited) {
                         edited.isEmpty() && isOptional ? listener.accept({}) : read(edited);
                     });
    return edit;
}

QString expectedNumber(const FieldSpec& spec) {
    const auto text = [](double number) { return QLocale().toString(number, 'g', 10); };
    const QString what =
        spec.shape == FieldShape::Integer ? Words::tr("Enter a whole number.") : Words::tr("Enter a number.");
    return (what + ' ' + (spec.min ? Words::tr("The least is %1.").arg(text(*spec.min)) + ' ' : QString()) +
            (spec.max ? Words::tr("The most is %1.").arg(text(*spec.max)) : QString()))
        .trimmed();
}

/// For a number that a spin box cannot hold: none, or one out of range.
QWidget* numberEdit(const FieldSpec& spec, const Value& value, const ControlListener& listener) {
    return lineEdit(spec, value.isNull() ? QString() : toQString(toJson(value)), listener,
                    [=](const QString& text) {
                        bool isNumber = false;
                        const double number = text.toDouble(&isNumber);
                        if (!isNumber || !isWithinRange(spec, number))
                            return listener.reject(expectedNumber(spec));
                        listener.accept(numberValue(spec, number));
                    });
}

QWidget* checkBox(bool isOn, const ControlListener& listener) {
    auto* box = new QCheckBox;
    const auto showState = [box] { box->setText(box->isChecked() ? Words::tr("On") : Words::tr("Off")); };
    box->setChecked(isOn);
    showState();
    QObject::connect(box, &QCheckBox::toggled, box, [=](bool isChecked) {
        showState();
        listener.accept(isChecked);
    });
    return box;
}

QWidget* comboBox(const FieldSpec& spec, const Value& value, const ControlListener& listener) {
    Value::List values(spec.choices.begin(), spec.choices.end());
    if (spec.shape == FieldShape::Boolean) values = {true, false};
    if (spec.isOptional) values.insert(values.begin(), Value());
    const auto position =
        std::ranges::find(values, toJson(value), [](const Value& each) { return toJson(each); }) -
        values.begin();
    if (position == std::ssize(values)) values.push_back(value);
    auto* box = new QComboBox;
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(6);
    for (const Value& each : values) {
        if (each.is(Value::Type::Boolean))
            box->addItem(each.asBoolean() ? Words::tr("On") : Words::tr("Off"));
        else
            box->addItem(each.isNull() ? Words::tr("Not set") : toQString(each.asString()));
    }
    box->setCurrentIndex(int(position));
    QObject::connect(box, &QComboBox::currentIndexChanged, box,
                     [=](int index) { listener.accept(values.at(size_t(index))); });
    ignoreWheelUnlessFocused(box);
    return box;
}

/// Whether commas can part the elements without changing them.
bool isPlainTextList(const Value& value) {
    return value.is(Value::Type::List) && std::ranges::all_of(value.asList(), [](const Value& element) {
               const QString text = element.is(Value::Type::String) ? toQString(element.asString()) : "";
               return !text.isEmpty() && text == text.trimmed() && !text.contains(',');
           });
}

QWidget* textListEdit(const FieldSpec& spec, const Value& value, const ControlListener& listener) {
    QStringList texts;
    if (!value.isNull())
        for (const Value& element : value.asList()) texts << toQString(element.asString());
    QLineEdit* edit = lineEdit(spec, texts.join(", "), listener, [listener](const QString& text) {
        Value::List elements;
        for (const QString& part : text.split(','))
            if (!part.trimmed().isEmpty()) elements.emplace_back(part.trimmed().toStdString());
        listener.accept(elements);
    });
    edit->setPlaceholderText(Words::tr("Names, with commas between"));
    return edit;
}

/// Invalid for what is no colour.
QColor colorNamedBy(const Value& value) try {
    const blocks::Color color = Codec<blocks::Color>::decode(value);
    return {color.red, color.green, color.blue};
} catch (const StepError&) {
    return {};
}

QIcon swatchOf(const QColor& color) {
    QPixmap picture(64, 64);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    paintPanel(painter, picture.rect(), color.isValid() ? color : Qt::transparent, Qt::gray, 14, 4);
    painter.end();
    return picture;
}

QWidget* colorEdit(const FieldSpec& spec, const Value& value, const ControlListener& listener) {
    const QString text = value.is(Value::Type::String) ? toQString(value.asString())
                         : value.isNull()              ? QString()
                                                       : colorNamedBy(value).name();
    // Roboflow takes some colours only as text and others only as lists, so each keeps its form.
    QLineEdit* edit = lineEdit(spec, text, listener, [=](const QString& typed) {
        const QColor color = colorNamedBy(typed.toStdString());
        if (!color.isValid() && typed != "transparent")
            return listener.reject(Words::tr("Enter a colour such as #ff8000 or WHITE."));
        const bool isList = value.is(Value::Type::List) && color.isValid();
        listener.accept(isList ? Value(Value::List{color.red(), color.green(), color.blue()})
                               : Value(typed.toStdString()));
    });
    QAction* swatch = edit->addAction(swatchOf(colorNamedBy(value)), QLineEdit::LeadingPosition);
    swatch->setToolTip(Words::tr("Choose a colour"));
    QObject::connect(edit, &QLineEdit::textChanged, swatch, [swatch](const QString& typed) {
        swatch->setIcon(swatchOf(colorNamedBy(typed.toStdString())));
    });
    QObject::connect(swatch, &QAction::triggered, edit, [edit] {
        auto* menu = new QMenu(edit);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        for (const char* name : {"#ffffff", "#000000", "#e5484d", "#ff8000", "#ffd60a", "#30a46c", "#00b8d9",
                                 "#1f5bcc", "#a351fb"})
            menu->addAction(swatchOf(QColor(name)), name, edit, [edit, name] { edit->setText(name); });
        menu->popup(edit->mapToGlobal(edit->rect().bottomLeft()));
    });
    return edit;
}

QWidget* jsonEdit(const Value& value, const ControlListener& listener) {
    auto* edit = new JsonBox(value.isNull() ? QString() : toQString(toReadableJson(value)));
    edit->setFont(fontOf(TextStyle::Code));
    edit->setTabChangesFocus(true);
    edit->setPlaceholderText("JSON");
    const auto fit = [edit] {
        const QString text = edit->toPlainText();
        const int lines = std::clamp(int(text.count('\n') + text.size() / 32) + 1, 1, 10);
        edit->setFixedHeight(controlHeight() + (lines - 1) * edit->fontMetrics().lineSpacing());
    };
    fit();
    QObject::connect(edit, &QPlainTextEdit::textChanged, edit, [=] {
        fit();
        const QString text = edit->toPlainText().trimmed();
        Value parsed;
        try {
            if (!text.isEmpty()) parsed = parseJson(text.toStdString());
        } catch (const InputError&) {
            return listener.reject(Words::tr("This is not valid JSON yet. Text needs quotation marks."));
        }
        listener.accept(parsed);
    });
    return edit;
}

bool isOneLine(const Value& value) {
    return value.is(Value::Type::String) && value.asString().find('\n') == std::string::npos;
}

/// Null if the shape's control cannot show the value.
QWidget* shapedControl(const FieldSpec& spec, const Value& value, const ControlListener& listener) {
    const bool isNull = value.isNull();
    switch (spec.shape) {
    case FieldShape::Boolean:
        if (!isNull && !value.is(Value::Type::Boolean)) return nullptr;
        return isNull || spec.isOptional ? comboBox(spec, value, listener)
                                         : checkBox(value.asBoolean(), listener);
    case FieldShape::Integer:
    case FieldShape::Number:
        if (value.isNumber() && !spec.isOptional && isWithinRange(spec, value.asNumber()))
            return numberBox(spec, value.asNumber(), listener);
        return isNull || value.isNumber() ? numberEdit(spec, value, listener) : nullptr;
    case FieldShape::Choice: return isNull || isOneLine(value) ? comboBox(spec, value, listener) : nullptr;
    case FieldShape::Text:
        if (!isNull && !isOneLine(value)) return nullptr;
        return lineEdit(spec, isNull ? QString() : toQString(value.asString()), listener,
                        [listener](const QString& text) { listener.accept(text.toStdString()); });
    case FieldShape::TextList:
        return isNull || isPlainTextList(value) ? textListEdit(spec, value, listener) : nullptr;
    case FieldShape::Color:
        return isNull || isOneLine(value) || colorNamedBy(value).isValid() ? colorEdit(spec, value, listener)
                                                                           : nullptr;
    case FieldShape::Json: break;
    }
    return nullptr;
}

}  // namespace

QWidget* makeValueControl(const FieldSpec& spec, const Value& value, const ControlListener& listener) {
    QWidget* control = shapedControl(spec, value, listener);
    return control ? control : jsonEdit(value, listener);
}

QDoubleSpinBox* makeNumberBox() {
    auto* box = new NumberBox;
    ignoreWheelUnlessFocused(box);
    return box;
}

void ignoreWheelUnlessFocused(QWidget* control) {
    control->setFocusPolicy(Qt::StrongFocus);
    control->installEventFilter(new WheelGuard(control));
}

}  // namespace framemill::ui
