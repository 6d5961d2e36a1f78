#include "ui/models/model_details.h"

#include <QBoxLayout>
#include <QGridLayout>

#include "ui/base/text.h"
#include "ui/forms/form_parts.h"
#include "ui/models/model_words.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/label.h"
#include "ui/widgets/notice.h"

namespace framemill::ui {
namespace {

QString classList(const models::ModelReport& model) {
    constexpr qsizetype mostShown = 100;
    QStringList names;
    for (const std::string& name : model.classNames)
        if (names.size() < mostShown) names << toQString(name);
    if (std::ssize(model.classNames) > mostShown) names << "…";
    return names.join(", ");
}

}  // namespace

ModelDetails::ModelDetails(const models::ModelReport& model, const QList<QAction*>& commands) {
    setObjectName("modelDetails");
    QVBoxLayout* column = formColumn(this);
    column->addWidget((new Label(toQString(model.id), TextStyle::Section))->elided(Qt::ElideMiddle));
    auto* buttons = new QHBoxLayout;
    buttons->setSpacing(spacing::tiny);
    for (QAction* command : commands)
        buttons->addWidget(new ActionButton(
            command, command == commands.front() ? ButtonLook::Normal : ButtonLook::IconOnly));
    buttons->insertStretch(1);
    column->addLayout(buttons);

    auto* notice = new Notice;
    notice->setObjectName("modelObstacle");
    column->addWidget(notice);
    if (!model.isUsable())
        notice->say(
            Tone::Danger, tr("This model cannot run"),
            model.questions.empty() ? toQString(model.problem) : ModelWords::reason(model.questions.front()));
    else if (model.gpuObstacle && !model.gpuObstacle->empty())
        notice->say(Tone::Info, tr("It runs on the CPU only"), toQString(*model.gpuObstacle));

    auto* facts = new QGridLayout;
    facts->setColumnStretch(1, 1);
    facts->setHorizontalSpacing(spacing::medium);
    facts->setVerticalSpacing(spacing::small);
    column->addLayout(facts);
    const auto addFact = [facts](const QString& name, const QString& value) {
        if (value.isEmpty()) return;
        const int row = facts->count() / 2;
        facts->addWidget(new Label(name, TextStyle::Body, Token::Muted), row, 0);
        facts->addWidget((new Label(value))->elided(Qt::ElideMiddle), row, 1);
    };
    const bool isSet = !model.networks.empty();
    if (model.isUsable()) {
        addFact(tr("Task"), ModelWords::task(model.task));
        if (!isSet) addFact(tr("Input size"), ModelWords::inputSize(model));
        // The check may leave a set undecided.
        addFact(tr("Runs on"), model.gpuObstacle || isSet ? ModelWords::machines(model) : tr("Checking…"));
        addFact(tr("Licence"), ModelWords::licence(model.licence));
    }
    addFact(tr("Size"), bytesText(model.bytes));
    addFact(tr("Came from"), displayPath(model.source));
    addFact(tr("File"), displayPath(model.file));
    if (model.isUsable() && !isSet) {
        column->addWidget(divider(Qt::Horizontal));
        column->addWidget(new Label(ModelWords::classes(model), TextStyle::Strong));
        column->addWidget(captionLabel(classList(model)));
    }
    column->addStretch();
}

}  // namespace framemill::ui
