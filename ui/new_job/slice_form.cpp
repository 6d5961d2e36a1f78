#include "ui/new_job/slice_form.h"

#include <QBoxLayout>
#include <QSpinBox>
#include <algorithm>

#include "ui/base/text.h"
#include "ui/forms/value_controls.h"
#include "ui/new_job/form_row.h"
#include "ui/new_job/job_draft.h"
#include "ui/widgets/label.h"

namespace framemill::ui {
namespace {

/// In pairs: across, then down.
constexpr std::array sliceRoles{FieldRole::SliceWidth, FieldRole::SliceHeight, FieldRole::OverlapAcross,
                                FieldRole::OverlapDown};

bool isOverlap(size_t index) {
    return index >= 2;
}

std::optional<Outline::Setting> settingOf(const JobDraft& draft, const std::string& name, size_t index) {
    const Outline::Step* step = draft.outline().find(name);
    return step ? draft.outline().settingOf(*step, sliceRoles.at(index)) : std::nullopt;
}

}  // namespace

SliceForm::SliceForm(JobDraft& draft, std::string step, bool isNamed)
    : m_draft(draft), m_step(std::move(step)) {
    const std::array names{tr("Slice width"), tr("Slice height"), tr("Overlap across"), tr("Overlap down")};
    for (size_t index = 0; index < sliceRoles.size(); ++index) {
        QSpinBox* box = m_boxes.at(index) = new QSpinBox;
        if (const FieldInfo* field = draft.outline().find(m_step)->type->field(sliceRoles.at(index)))
            box->setObjectName(toQString(field->name));
        box->setAccessibleName(names.at(index));
        box->setRange(isOverlap(index) ? 0 : 16, isOverlap(index) ? 95 : 32768);
        box->setSingleStep(isOverlap(index) ? 5 : 32);
        box->setSuffix(isOverlap(index) ? tr("%") : tr(" px"));
        box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        ignoreWheelUnlessFocused(box);
        connect(box, &QSpinBox::valueChanged, this, [this, index](int number) { write(index, number); });
    }
    const auto times = [] {
        auto* sign = new Label("×", TextStyle::Body, Token::Muted);
        sign->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
        return sign;
    };
    auto* layout = new QVBoxLayout(this);
    if (isNamed) layout->addWidget((new Label(toQString(m_step), TextStyle::Strong))->elided());
    layout->addWidget(new FormRow(tr("Slice"), {m_boxes[0], times(), m_boxes[1]}));
    layout->addWidget(new FormRow(tr("Overlap"), {m_boxes[2], times(), m_boxes[3]}));
}

void SliceForm::refresh() {
    for (size_t index = 0; index < sliceRoles.size(); ++index) {
        const std::optional<Outline::Setting> setting = settingOf(m_draft, m_step, index);
        QSpinBox* box = m_boxes.at(index);
        box->setEnabled(setting.has_value());
        box->setToolTip(setting ? box->accessibleName() : tr("This is worked out while the job runs."));
        if (setting && setting->value.isNumber())
            showNumber(box, roundToInt(setting->value.asNumber() * (isOverlap(index) ? 100 : 1)));
    }
}

std::vector<std::string> SliceForm::parameters() const {
    std::vector<std::string> names;
    for (size_t index = 0; index < sliceRoles.size(); ++index)
        if (const std::optional<Outline::Setting> setting = settingOf(m_draft, m_step, index))
            names.push_back(setting->parameter);
    return names;
}

/// Where both of a pair read one parameter, the second follows the first until it is edited itself.
void SliceForm::write(size_t index, int number) {
    const Value value = isOverlap(index) ? Value(number / 100.0) : Value(number);
    const std::optional<Outline::Setting> own = settingOf(m_draft, m_step, index);
    const std::optional<Outline::Setting> first = settingOf(m_draft, m_step, index - index % 2);
    const bool follows = index % 2 == 1 && own && first && own->parameter == first->parameter;
    m_draft.editWorkflow([&](Outline& outline) {
        if (follows)
            outline.setLiteral(m_step, sliceRoles.at(index), value);
        else
            outline.set(m_step, sliceRoles.at(index), value);
    });
}

}  // namespace framemill::ui
