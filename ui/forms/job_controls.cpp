#include "ui/forms/job_controls.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLineEdit>
#include <QProcess>
#include <algorithm>

#include "ui/base/text.h"
#include "ui/forms/value_controls.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/label.h"

namespace framemill::ui {
namespace {

using jobs::JobOption;

/// How many of the option's units make one that the window shows.
double shownUnitOf(const JobOption& option) {
    return option.range.unit == JobOption::Unit::Seconds ? 3600 : 1;
}

/// As QProcess::splitCommand() reads them.
QString joinedWords(const std::vector<std::string>& words) {
    QStringList quoted;
    for (const std::string& word : words) {
        const QString text = toQString(word).replace('"', QString(3, '"'));
        quoted << (text.contains(' ') ? '"' + text + '"' : text);
    }
    return quoted.join(' ');
}

}  // namespace

QString optionLabel(const JobOption& option) {
    return translated("option", option.form.label);
}

QString optionHelp(const JobOption& option) {
    return translated("option", option.help);
}

QString optionValueText(const JobOption& option, const jobs::JobSettings& settings) {
    const double number = option.numberIn(settings);
    if (option.holds<bool>()) return number != 0 ? JobControls::tr("Yes") : JobControls::tr("No");
    if (const JobOption::Choice* choice = option.choiceIn(settings))
        return translated("option", choice->label);
    if (number == 0 && !option.form.zeroLabel.empty()) return translated("option", option.form.zeroLabel);
    if (option.range.unit == JobOption::Unit::Bytes) return bytesText(int64_t(number));
    if (option.isNumber()) return QLocale().toString(number / shownUnitOf(option));
    QStringList words;
    for (const std::string& word : option.wordsIn(settings)) words << toQString(word);
    return words.isEmpty() ? "–" : words.join(", ");
}

bool isOffered(const JobOption& option) {
    return option.form.place == JobOption::Place::Own || option.form.place == JobOption::Place::Advanced;
}

QWidget* JobControls::make(const JobOption& option) {
    const Control& control = m_controls[&option] = !isOffered(option)        ? makeClearable(option)
                                                   : option.holds<bool>()    ? makeSwitch(option)
                                                   : !option.choices.empty() ? makeChoice(option)
                                                   : option.isNumber()       ? makeNumber(option)
                                                                             : makeText(option);
    control.widget->setObjectName(toQString(option.storedName));
    control.widget->setAccessibleName(optionLabel(option));
    control.refresh();
    return control.widget;
}

void JobControls::show(const jobs::JobSettings& settings) {
    const jobs::JobSettings before = std::exchange(m_settings, settings);
    for (const auto& [option, control] : m_controls)
        if (option->differs(before, m_settings)) control.refresh();
}

JobControls::Control JobControls::makeSwitch(const JobOption& option) {
    auto* box = new QCheckBox(optionLabel(option));
    connect(box, &QCheckBox::clicked, this, [this, &option](bool isOn) { takeNumber(option, isOn ? 1 : 0); });
    return {box, [this, &option, box] { box->setChecked(option.numberIn(m_settings) != 0); }};
}

JobControls::Control JobControls::makeChoice(const JobOption& option) {
    auto* box = new QComboBox;
    for (const JobOption::Choice& choice : option.choices)
        box->addItem(translated("option", choice.label), choice.value);
    ignoreWheelUnlessFocused(box);
    connect(box, &QComboBox::activated, this,
            [this, &option](int index) { takeNumber(option, option.choices.at(index).value); });
    return {box,
            [this, &option, box] { box->setCurrentIndex(box->findData(int(option.numberIn(m_settings)))); }};
}

JobControls::Control JobControls::makeNumber(const JobOption& option) {
    constexpr double largest = 1'000'000;
    const double unit = shownUnitOf(option);
    QDoubleSpinBox* box = makeNumberBox();
    box->setDecimals(option.holds<double>() ? 4 : 0);
    box->setRange(std::min(option.range.min, option.numberIn({})) / unit,
                  std::min(option.range.max / unit, largest));
    box->setSpecialValueText(translated("option", option.form.zeroLabel));
    connect(box, &QDoubleSpinBox::valueChanged, this,
            [this, &option, unit](double number) { takeNumber(option, number * unit); });
    const auto refresh = [this, &option, box, unit] {
        const QSignalBlocker quiet(box);
        // A tiny limit must not be rounded to none.
        const double number = option.numberIn(m_settings) / unit;
        box->setValue(number > 0 ? std::max(number, 0.0001) : number);
    };
    return {box, refresh};
}

JobControls::Control JobControls::makeText(const JobOption& option) {
    auto* edit = new QLineEdit;
    connect(edit, &QLineEdit::textEdited, this, [this, &option](const QString& text) {
        if (option.repeats()) {
            auto& words = m_settings.*std::get<std::vector<std::string> jobs::JobSettings::*>(option.member);
            words.clear();
            for (const QString& word : QProcess::splitCommand(text)) words.push_back(word.toStdString());
        } else {
            m_settings.*std::get<std::string jobs::JobSettings::*>(option.member) = text.toStdString();
        }
        emit edited(m_settings);
    });
    const auto refresh = [this, &option, edit] {
        const std::vector<std::string> words = option.wordsIn(m_settings);
        edit->setText(option.repeats() ? joinedWords(words) : toQString(words.front()));
    };
    return {edit, refresh};
}

JobControls::Control JobControls::makeClearable(const JobOption& option) {
    auto* line = new QWidget;
    Label* value = (new Label)->elided(Qt::ElideLeft);
    const auto refresh = [this, &option, value] { value->setText(optionValueText(option, m_settings)); };
    const auto clear = [this, &option, refresh] {
        option.copy({}, m_settings);
        refresh();
        emit edited(m_settings);
    };
    QAction* action =
        makeAction(line, {"clearOption", tr("Reset “%1”").arg(optionLabel(option)), "close"}, clear);
    auto* layout = new QHBoxLayout(line);
    layout->addWidget(value, 1);
    layout->addWidget(new ActionButton(action, ButtonLook::IconOnly));
    return {line, refresh};
}

void JobControls::takeNumber(const JobOption& option, double number) {
    option.setNumber(m_settings, number);
    emit edited(m_settings);
}

}  // namespace framemill::ui
